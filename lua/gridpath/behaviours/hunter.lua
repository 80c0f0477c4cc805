local attack = require "gridpath.behaviours.attack"
local settings = require "gridpath.behaviours.settings"

---@class gridpath.HunterOptions: gridpath.AttackOptions
---@field target gridpath.Targets
---@field reach? integer steps from which it strikes
---@field strategy? gridpath.Strategy

local DEFAULTS =
  { target = false, reach = 1, strategy = "shortest", cooldown = 1, on_attack = false }

---Always knows where its targets are, and hunts the nearest until none is left.
---@param me gridpath.Agent
---@param options gridpath.HunterOptions
return function(me, options)
  local my = settings(options, DEFAULTS, "target")
  repeat
    local outcome, reached = me:chase(my.target, { within = my.reach, strategy = my.strategy })
    if outcome == "arrived" then
      attack(me, reached or my.target --[[@as gridpath.Agent]], my)
    elseif outcome == "stuck" then
      me:wander { radius = 4, timeout = 1 }
    elseif outcome == "unreachable" then
      me:wait(0.5)
    end
  until outcome == "gone"
end
