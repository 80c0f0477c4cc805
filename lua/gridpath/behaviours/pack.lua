local attack = require "gridpath.behaviours.attack"
local settings = require "gridpath.behaviours.settings"

---@class gridpath.PackOptions: gridpath.AttackOptions
---@field target gridpath.Targets
---@field radius? number how far it roams
---@field call? number how far its call carries to its team
---@field memory? number seconds that it hunts after the last of the pack saw the prey
---@field on_call? fun(me: gridpath.Agent, prey: gridpath.Agent)

local DEFAULTS = {
  target = false,
  radius = 5,
  call = 30,
  memory = 5,
  cooldown = 1,
  on_attack = false,
  on_call = false,
}

---Tells the pack, itself included. Those that roam break off to join the hunt.
---@param me gridpath.Agent
---@param prey gridpath.Agent
---@param my gridpath.PackOptions
local function call(me, prey, my)
  local x, y = me:cell()
  for _, other in ipairs(me.world:agents_near(x, y, my.call)) do
    if other.in_pack and other.team == me.team then
      other.prey, other.prey_seen_at = prey, me.world:time()
      if other:order() == "wander" then
        other:stop "called"
      end
    end
  end
end

---Roams until one of its team spots the prey; then all hunt it.
---@param me gridpath.Agent
---@param options gridpath.PackOptions
return function(me, options)
  local my = settings(options, DEFAULTS, "target")
  me.in_pack = true
  while true do
    local _, spotted = me:wander { radius = my.radius, until_sees = my.target }
    if spotted and not me.prey then
      call(me, spotted, my)
      if my.on_call then
        my.on_call(me, spotted)
      end
    end
    while me.prey and me.prey:exists() and me.world:time() - me.prey_seen_at < my.memory do
      local prey = me.prey
      if me.world:time() - me.prey_seen_at >= math.min(1, my.memory / 2) and me:sees(prey) then
        call(me, prey, my)
      end
      local outcome = me:chase(prey, { timeout = math.min(1, my.memory / 2) })
      if outcome == "arrived" then
        attack(me, prey, my)
      elseif outcome == "unreachable" then
        me:wait(0.5)
      end
    end
    me.prey = nil
  end
end
