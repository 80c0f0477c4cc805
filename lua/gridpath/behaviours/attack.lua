local fight = require "gridpath.behaviours.fight"

---Faces the target, strikes once and recovers.
---@param me gridpath.Agent
---@param target gridpath.Agent
---@param options gridpath.AttackOptions
return function(me, target, options)
  if target:exists() then -- another attacker may have removed it
    me:face(target)
    fight.tell(me, options.on_attack, target)
    me:wait(options.cooldown or 1)
  end
end
