local attack = require "gridpath.behaviours.attack"
local settings = require "gridpath.behaviours.settings"

---@class gridpath.ArcherOptions: gridpath.AttackOptions
---@field target gridpath.Targets
---@field near? integer it backs away from a target closer than this
---@field far? integer it shoots no farther than this
---@field lose_after? number seconds that it tries to regain sight

local DEFAULTS = { target = false, near = 3, far = 7, lose_after = 5, cooldown = 1, on_attack = false }

---@param me gridpath.Agent
---@param other gridpath.Agent
---@return number
local function distance(me, other)
  local x, y = me:cell()
  local other_x, other_y = other:cell()
  return math.sqrt((x - other_x) ^ 2 + (y - other_y) ^ 2)
end

---@param me gridpath.Agent
---@param target gridpath.Agent
---@param my gridpath.ArcherOptions
local function fight(me, target, my)
  local function has_shot()
    return me:sees(target) and distance(me, target) <= my.far
  end
  while target:exists() do
    if me:sees(target) and distance(me, target) < my.near then
      me:flee(target, { distance = math.min(my.near + 1, my.far), timeout = 1 })
      if target:exists() then
        local x, y = me:cell()
        local target_x, target_y = target:cell()
        me:face(target_x - x, target_y - y)
      end
    end
    if has_shot() then
      attack(me, target, my)
    else
      local outcome = me:chase(target, { lose_after = my.lose_after, stop_when = has_shot })
      if outcome == "arrived" and not has_shot() then -- it hides, in grass or round a corner
        attack(me, target, my)
      elseif outcome == "lost" or outcome == "unreachable" then
        return
      end
    end
  end
end

---Shoots whom it sees, keeps its distance, and moves to regain its line of sight.
---@param me gridpath.Agent
---@param options gridpath.ArcherOptions
return function(me, options)
  local my = settings(options, DEFAULTS, "target")
  while true do
    local _, target = me:wait(nil, { until_sees = my.target })
    if target then
      fight(me, target, my)
    end
  end
end
