local agent = require "gridpath.methods"
local body = require "gridpath.behaviours.body"
local define = require "gridpath.behaviours.define"
local fight = require "gridpath.behaviours.fight"

---@class gridpath.GuardOptions: gridpath.AttackOptions
---@field target gridpath.Targets
---@field points? gridpath.PatrolPoint[] its round; without any it keeps its post
---@field lose_after? number seconds unseen before it gives up a chase
---@field search_time? number seconds that it then looks around
---@field leash? number steps from its post
---@field on_state? fun(me: gridpath.Agent, state: "patrol"|"chase"|"search"|"return")

---@type fun(me: gridpath.Agent, my: table, duty: string)
local function take_up(me, my, duty)
  if my.duty == duty then
    return
  elseif not my.post or my.duty == "patrol" and my.points then
    my.post = body.place(me)
  elseif duty == "patrol" then
    me:face(my.post.dx, my.post.dy)
  end
  my.duty, my.search_ends = duty, nil
  fight.tell(me, my.on_state, duty)
end

---Patrols, chases whom it spots, searches where it lost them or heard a noise, and returns.
---@type fun(me: gridpath.Agent, options: gridpath.GuardOptions)
return define("target", {
  options = { points = false, lose_after = 2, search_time = 3, leash = false, on_state = false },
  start = "return",
  patrol = {
    enter = function(me, my)
      take_up(me, my, "patrol")
      local options = fight.lookout(me, my, { until_hears = true })
      if my.points and me:outcome() ~= "unreachable" then
        return me:patrol(my.points, options)
      end
      me:wait(my.points and 1, options)
    end,
    on = { spotted = "chase", heard = "search", any = "patrol" },
  },
  chase = {
    enter = function(me, my)
      if not fight.choose(me, my) then
        return my.duty == "chase" and "chase.track" or my.duty or "patrol"
      end
      take_up(me, my, "chase")
      fight.close_in(me, my, { leash = my.leash, post = my.post })
    end,
    on = {
      arrived = "recover",
      lost = "chase.track",
      leashed = "return",
      gone = "return",
      any = "chase",
    },
  },
  recover = { enter = fight.attack, on = { any = "chase" } },
  ["chase.track"] = {
    enter = function(me, my)
      fight.track(me, my, my.lose_after, fight.lookout(me, my, {}))
    end,
    on = { given_up = "search", any = "chase" },
  },
  search = {
    enter = function(me, my)
      if me:outcome() == "heard" then
        fight.remember(me, my, agent.last_heard(me))
        my.search_ends = nil
      end
      take_up(me, my, "search")
      local may_go = not my.search_ends and my.spot and body.is_on_leash(me, my, my.spot, 0)
      local options = may_go and fight.lookout(me, my, { within = 1, until_hears = true })
      if not (options and fight.approach(me, my, options)) then
        me:stop "there"
      end
    end,
    on = { spotted = "chase", there = "search.look", any = "search" },
  },
  ["search.look"] = {
    enter = function(me, my)
      my.search_ends = my.search_ends or me.world:time() + my.search_time
      local left, dx, dy = fight.seconds_until(me, my.search_ends), me:facing()
      local options = { timeout = left, until_hears = true }
      if left == 0 then
        return me:stop "given_up"
      elseif my.leash then -- it only turns about
        me:face(-dy, dx)
        return me:wait(0.5, fight.lookout(me, my, options))
      end
      options.radius, options.around = 3, my.spot
      me:wander(fight.lookout(me, my, options))
    end,
    on = { spotted = "chase", given_up = "return", any = "search" },
  },
  ["return"] = {
    enter = function(me, my)
      if not my.post then
        return "chase"
      end
      take_up(me, my, "return")
      me:go_to(my.post[1], my.post[2], fight.lookout(me, my, { until_hears = true }))
    end,
    on = { spotted = "chase", heard = "search", arrived = "patrol", unreachable = "patrol" },
  },
})
