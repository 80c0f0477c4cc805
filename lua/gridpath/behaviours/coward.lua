local agent = require "gridpath.methods"
local begin = require "gridpath.behaviours.begin"
local fight = require "gridpath.behaviours.fight"
local states = require "gridpath.states"

---@class gridpath.CowardOptions: gridpath.AttackOptions
---@field target gridpath.Targets whom it fears
---@field distance? number steps at which it feels safe; by default beyond its sight
---@field radius? number how far it roams
---@field on_flee? fun(me: gridpath.Agent, threat: gridpath.Agent)
---@field on_cornered? fun(me: gridpath.Agent, threat: gridpath.Agent)

local DEFAULTS = {
  target = false,
  distance = false,
  radius = 3,
  cooldown = 1,
  on_attack = false,
  on_flee = false,
  on_cornered = false,
}

---Notes where the threats in sight are. It glances back first, since it runs with its back to them.
---@param me gridpath.Agent
---@param my table
---@return gridpath.Agent[]
local function look(me, my)
  local x, y = me:cell()
  if my.places then
    me:face(my.places[1].x - x, my.places[1].y - y)
  end
  local seen = agent.agents_in_sight(me, my.target)
  if #seen > 0 then
    my.threat, my.places = seen[1], {}
    for i, threat in ipairs(seen) do
      my.places[i] = threat.at
    end
  end
  return seen
end

---Roams, runs from all whom it sees, and bites only when it is cornered.
---@type fun(me: gridpath.Agent, options: gridpath.CowardOptions)
return states {
  start = "begin",
  begin = begin(DEFAULTS, "target", "roam", { post = true }),
  roam = function(me, my)
    me:wander(fight.watching(my, false, { radius = my.radius, around = my.post }))
    if #look(me, my) == 0 then
      return "roam"
    elseif my.on_flee then
      my.on_flee(me, my.threat)
    end
    return "flee"
  end,
  flee = function(me, my)
    local seen = look(me, my)
    local distance = my.distance or math.ceil(me.sight) + 4
    local options = { distance = distance, timeout = 1 }
    return fight.plan(my, "flee.run", "flee", #seen > 0 and seen or my.places, options)
  end,
  ["flee.run"] = fight.carry_out(function(_, _, outcome)
    return outcome == "cornered" and "cornered"
      or (outcome == "safe" or outcome == "gone") and "rest"
      or "flee"
  end),
  cornered = function(me, my)
    local seen = look(me, my)
    if #seen == 0 then
      return "cornered.hide"
    elseif my.on_cornered then
      my.on_cornered(me, seen[1])
    end
    for _, threat in ipairs(seen) do
      if me:exists() and agent.is_within(me, threat, 1) then
        fight.strike(me, my, threat)
        return "recover"
      end
    end
    return fight.plan(my, "cornered.cower", "wait", 0.25)
  end,
  ["cornered.hide"] = function(me, my)
    return me:wait(3, { until_sees = my.target }) == "spotted" and "flee" or "rest"
  end,
  ["cornered.cower"] = fight.carry_out "flee",
  recover = fight.recovery "flee",
  rest = function(me, my)
    my.places, my.post = nil, { me:cell() }
    return fight.plan(my, "rest.pause", "wait", 0.25) -- it may still see the threat, from afar
  end,
  ["rest.pause"] = fight.carry_out "roam",
}
