local begin = require "gridpath.behaviours.begin"
local body = require "gridpath.behaviours.body"
local fight = require "gridpath.behaviours.fight"
local states = require "gridpath.states"

---@class gridpath.GuardOptions: gridpath.AttackOptions
---@field target gridpath.Targets
---@field points? gridpath.PatrolPoint[] its round; without any it keeps its post
---@field lose_after? number seconds unseen before it gives up a chase
---@field search_time? number seconds that it then looks around
---@field leash? number steps from its post
---@field on_state? fun(me: gridpath.Agent, state: "patrol"|"chase"|"search"|"return")

local DEFAULTS = {
  target = false,
  points = false,
  lose_after = 2,
  search_time = 3,
  leash = false,
  cooldown = 1,
  on_attack = false,
  on_state = false,
}

---@param me gridpath.Agent
---@param my table
---@param x integer
---@param y integer
---@param within integer
---@return boolean
local function is_on_leash(me, my, x, y, within)
  local options = {
    within = within + math.ceil(body.shape(me)),
    profile = body.profile(me),
    algorithm = "bfs",
    max_nodes = 4 * math.ceil(my.leash + 2) ^ 2,
  }
  local post_x, post_y = body.corner(me, my.post)
  local path = me.world:grid():find_path(post_x, post_y, x, y, options)
  return path ~= nil and #path - 1 <= my.leash
end

-- Once its leash has stopped it, it waits for a foe to come closer.
---@param me gridpath.Agent
---@param my table
---@param foe gridpath.Agent
---@return boolean
local function is_worth_it(me, my, foe)
  return not my.was_leashed or is_on_leash(me, my, foe.at.x, foe.at.y, 1)
end

---A state that passes to the chase when there is a foe for it, and else does its duty.
---@param name string the state's own
---@param duty fun(me: gridpath.Agent, my: table, sees_any: boolean): string
---@return gridpath.State
local function on_duty(name, duty)
  return function(me, my)
    local foe, sees_any = fight.choose(me, my, is_worth_it)
    if foe and name ~= "chase" then
      return "chase"
    elseif my.shown ~= name then
      if my.shown == "patrol" and my.points then
        my.post, my.facing = body.place(me), { me:facing() }
      end
      my.shown = name
      if my.on_state then
        my.on_state(me, name)
      end
      return name -- the callback may have changed anything
    elseif foe then
      return "chase.attack"
    end
    my.was_leashed = my.was_leashed and sees_any
    return duty(me, my, sees_any)
  end
end

---A state that carries out a duty's order, which a noise may cut short.
---@param after string|fun(me: gridpath.Agent, my: table, outcome: string): string
---@return gridpath.State
local function listening(after)
  return fight.carry_out(function(me, my, outcome, x, y)
    local next_state = type(after) == "string" and after or after(me, my, outcome)
    if outcome == "heard" then
      fight.remember(me, my, x, y)
      next_state, my.search_ends = "search", nil
    end
    return next_state
  end)
end

---@param me gridpath.Agent
---@param my table
---@return boolean
local function may_track(me, my)
  return my.spot ~= nil and (not my.leash or is_on_leash(me, my, my.spot[1], my.spot[2], 0))
end

---Patrols, chases whom it spots, searches where it lost them or heard a noise, and returns.
---@type fun(me: gridpath.Agent, options: gridpath.GuardOptions)
return states {
  start = "begin",
  begin = begin(DEFAULTS, "target", "patrol", { post = true, facing = true }),
  patrol = on_duty("patrol", function(_, my, sees_any)
    local options = fight.watching(my, sees_any, { until_hears = true })
    if my.points and not my.round_is_barred then
      return fight.plan(my, "patrol.round", "patrol", my.points, options)
    end
    return fight.plan(my, "patrol.round", "wait", my.points and 1 or nil, options)
  end),
  ["patrol.round"] = listening(function(_, my, outcome)
    my.round_is_barred = outcome == "unreachable"
    return "patrol"
  end),
  chase = on_duty("chase", function(me, my, sees_any)
    local left = (my.seen_at or 0) + my.lose_after - me.world:time()
    my.search_ends = nil
    if left <= 1e-6 or not may_track(me, my) then
      return my.spot and "search" or "return"
    end
    return fight.track(me, my, "chase.track", fight.watching(my, sees_any, { timeout = left }))
  end),
  ["chase.track"] = listening "chase",
  ["chase.attack"] = function(me, my)
    local outcome = fight.close_in(me, my, { leash = my.leash, post = my.post })
    my.was_leashed = outcome == "leashed"
    return outcome == "arrived" and "recover" or my.was_leashed and "return" or "chase"
  end,
  recover = fight.recovery "chase",
  search = on_duty("search", function(me, my, sees_any)
    local x, y = me:cell()
    local is_there = my.searched == my.spot
      or math.abs(x - my.spot[1]) + math.abs(y - my.spot[2]) <= 1
    if not my.search_ends and not is_there and may_track(me, my) then
      return fight.track(
        me,
        my,
        "search.look",
        fight.watching(my, sees_any, { until_hears = true })
      )
    end
    my.search_ends = my.search_ends or me.world:time() + my.search_time
    local left = my.search_ends - me.world:time()
    if left <= 1e-6 then
      return "return"
    end
    local options = fight.watching(my, sees_any, { timeout = left, until_hears = true })
    if not my.leash then
      options.radius, options.around = 3, is_there and my.spot or nil
      return fight.plan(my, "search.look", "wander", options)
    end
    local dx, dy = me:facing() -- on a leash it only turns about
    me:face(-dy, dx)
    return fight.plan(my, "search.look", "wait", 0.5, options)
  end),
  ["search.look"] = listening "search",
  ["return"] = on_duty("return", function(_, my, sees_any)
    local options = fight.watching(my, sees_any, { until_hears = true })
    return fight.plan(my, "return.walk", "go_to", my.post[1], my.post[2], options)
  end),
  ["return.walk"] = listening(function(me, my, outcome)
    if outcome == "arrived" or outcome == "unreachable" then
      me:face(my.facing[1], my.facing[2])
      return "patrol"
    end
    return "return"
  end),
}
