local begin = require "gridpath.behaviours.begin"
local fight = require "gridpath.behaviours.fight"
local methods = require "gridpath.methods"
local states = require "gridpath.states"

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

local CALL_AGAIN = 0.5 -- seconds
local PACK_STATES = { roam = true, hunt = true, recover = true } -- `in_pack` outlasts the script

---Tells the pack where the prey is, itself included. Those that roam break off to join the hunt.
---@param me gridpath.Agent
---@param my table
---@param prey gridpath.Agent
local function call(me, my, prey)
  local x, y = me:cell()
  for _, other in ipairs(me.world:agents_near(x, y, my.call)) do
    local is_member = type(other.in_pack) == "table" and PACK_STATES[methods.get(other, "state")]
    if is_member and other.team == me.team then
      other.prey, other.prey_seen_at = prey, me.world:time()
      fight.remember(other, other.in_pack, prey:cell())
      if other ~= me and other:order() == "wander" then
        other:stop "called"
      end
    end
  end
end

---@param me gridpath.Agent
---@param my table
---@return string
local function hunt(me, my)
  local prey, sees_any = fight.choose(me, my)
  local now, was_hunting = me.world:time(), me.prey ~= nil
  if prey and (not was_hunting or now - me.prey_seen_at >= math.min(CALL_AGAIN, my.memory / 2)) then
    call(me, my, prey)
    if my.on_call and not was_hunting then
      my.on_call(me, prey)
      return "hunt"
    end
  end
  if prey then
    return "hunt.attack"
  end
  local left = me.prey and me.prey:exists() and me.prey_seen_at + my.memory - now or 0
  if left <= 1e-6 then
    me.prey, my.spot = nil, nil
    return "roam"
  end
  my.spot = my.spot or { me.prey:cell() } -- the game may have set `me.prey` itself
  local options = fight.watching(my, sees_any, { timeout = math.min(left, CALL_AGAIN) })
  return fight.track(me, my, "hunt.track", options)
end

---Roams until one of its team spots the prey; then all hunt it, and go back when it is lost.
---@type fun(me: gridpath.Agent, options: gridpath.PackOptions)
return states {
  start = "begin",
  begin = begin(DEFAULTS, "target", "roam", { post = true }),
  roam = function(me, my)
    me.in_pack = my
    local prey, sees_any = fight.choose(me, my)
    if prey or me.prey then
      return "hunt"
    end
    local x, y = me:cell()
    local is_away = (x - my.post[1]) ^ 2 + (y - my.post[2]) ^ 2 > (my.radius + 1) ^ 2
    if is_away then
      local options = fight.watching(my, sees_any, { timeout = CALL_AGAIN })
      return fight.plan(my, "roam.home", "go_to", my.post[1], my.post[2], options)
    end
    local options = fight.watching(my, sees_any, { radius = my.radius, around = my.post })
    return fight.plan(my, "roam.about", "wander", options)
  end,
  ["roam.about"] = fight.carry_out "roam",
  ["roam.home"] = fight.carry_out(function(me, my, outcome)
    my.post = outcome == "unreachable" and { me:cell() } or my.post
    return "roam"
  end),
  hunt = hunt,
  ["hunt.attack"] = function(me, my)
    return fight.close_in(me, my, { timeout = CALL_AGAIN }) == "arrived" and "recover" or "hunt"
  end,
  ["hunt.track"] = fight.carry_out "hunt",
  recover = fight.recovery "hunt",
}
