local attack = require "gridpath.behaviours.attack"
local settings = require "gridpath.behaviours.settings"

---@class gridpath.CowardOptions: gridpath.AttackOptions
---@field target gridpath.Targets whom it fears
---@field distance? integer steps at which it feels safe; by default beyond its sight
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

---@param me gridpath.Agent
---@param other gridpath.Agent
---@return boolean
local function is_beside(me, other)
  local x, y = me:cell()
  for _, near in ipairs(me.world:agents_near(x, y, 1.5)) do
    if near == other then
      return me:sees(other)
    end
  end
  return false
end

---Roams, runs from whom it sees, and bites only when it is cornered.
---@param me gridpath.Agent
---@param options gridpath.CowardOptions
return function(me, options)
  local my = settings(options, DEFAULTS, "target")
  while true do
    local _, threat = me:wander { radius = my.radius, until_sees = my.target }
    if threat and my.on_flee then
      my.on_flee(me, threat)
    end
    while
      threat
      and me:flee(threat, { distance = my.distance or math.ceil(me.sight) + 4 }) == "cornered"
    do
      if my.on_cornered and threat:exists() then
        my.on_cornered(me, threat)
      end
      if is_beside(me, threat) then
        attack(me, threat, my)
      else
        me:wait(0.25)
      end
    end
    me:wait(0.25) -- it may still see the threat, from a safe distance
  end
end
