---@class gridpath.AttackOptions
---@field on_attack? fun(me: gridpath.Agent, target: gridpath.Agent)
---@field cooldown? number seconds between attacks

---Faces the target, strikes once and recovers.
---@param me gridpath.Agent
---@param target gridpath.Agent
---@param options gridpath.AttackOptions
return function(me, target, options)
  if not target:exists() then -- another's blow came first
    return
  end
  local x, y = me:cell()
  local target_x, target_y = target:cell()
  me:face(target_x - x, target_y - y)
  if options.on_attack then
    options.on_attack(me, target)
  end
  me:wait(options.cooldown or 1)
end
