-- Each state gives an order, and its outcome names the next.
local gridpath = require "gridpath"

local rounds = {
  { { 18, 10 }, { 29, 10 }, { 29, 3 }, { 16, 2 } },
  { { 29, 20 }, { 7, 20 }, { 9, 14 }, { 29, 14 } },
}

local guard = gridpath.states {
  start = "patrol",
  on = { spotted = "chase" },
  patrol = {
    enter = function(me, my)
      local round = rounds[me.number]
      me:patrol(round, { until_sees = my.hero })
    end,
  },
  chase = {
    enter = function(me, my)
      me:chase(my.hero, { lose_after = 1 })
    end,
    on = { arrived = "strike", any = "search" },
  },
  strike = {
    enter = function(me)
      me:wait(0.5)
    end,
    on = { done = "chase" },
  },
  search = {
    enter = function(me, my)
      me:wander {
        radius = 3,
        timeout = 3,
        until_sees = my.hero,
      }
    end,
    on = { timeout = "patrol" },
  },
}

return function(me, hero)
  me:run(guard, { hero = hero })
end
