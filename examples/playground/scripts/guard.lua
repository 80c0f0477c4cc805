-- Each state gives an order, and names the next.
local gridpath = require "gridpath"

local rounds = {
  { { 18, 10 }, { 29, 10 }, { 29, 3 }, { 16, 2 } },
  { { 29, 20 }, { 7, 20 }, { 9, 14 }, { 29, 14 } },
}

local guard = gridpath.states {
  start = "patrol",
  patrol = function(me, my)
    local round = rounds[me.number]
    me:patrol(round, { until_sees = my.hero })
    return "chase"
  end,
  chase = function(me, my)
    local result = me:chase(my.hero, { lose_after = 1 })
    return result == "arrived" and "strike" or "search"
  end,
  strike = function(me)
    me:wait(0.5)
    return "chase"
  end,
  search = function(me, my)
    local result = me:wander {
      radius = 3,
      timeout = 3,
      until_sees = my.hero,
    }
    return result == "spotted" and "chase" or "patrol"
  end,
}

return function(me, hero)
  me:run(guard, { hero = hero })
end
