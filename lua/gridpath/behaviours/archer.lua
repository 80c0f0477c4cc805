local attack = require "gridpath.behaviours.attack"
local settings = require "gridpath.behaviours.settings"

---@class gridpath.ArcherOptions: gridpath.AttackOptions
---@field target gridpath.Targets
---@field near? number it backs away from a target closer than this
---@field far? number it shoots no farther than this
---@field lose_after? number seconds that it tries to regain sight

local DEFAULTS =
  { target = false, near = 3, far = 7, lose_after = 5, cooldown = 1, on_attack = false }

---The cheapest free cell close by from which to shoot, no nearer to the target than `near`.
---@param me gridpath.Agent
---@param target gridpath.Agent
---@param my gridpath.ArcherOptions
---@return integer? x, integer? y
local function firing_spot(me, target, my)
  local grid, x, y = me.world:grid(), me:cell()
  local target_x, target_y = target:cell()
  for spot_x, spot_y in grid:range(x, y, 6, { profile = me.profile, avoid = { target.at } }) do
    local distance = math.sqrt((spot_x - target_x) ^ 2 + (spot_y - target_y) ^ 2)
    local fits = distance >= my.near and distance <= math.min(my.far, me.sight)
    if
      fits
      and grid:sees(spot_x, spot_y, target_x, target_y)
      and (me.world:agent_at(spot_x, spot_y) or me) == me
    then
      return spot_x, spot_y
    end
  end
end

---@param me gridpath.Agent
---@param target gridpath.Agent
---@param my gridpath.ArcherOptions
local function fight(me, target, my)
  local seen_at = me.world:time()
  while target:exists() and me.world:time() - seen_at < my.lose_after do
    local x, y = firing_spot(me, target, my)
    if x and y then
      me:go_to(x, y, { timeout = 1 })
    end
    if target:exists() then
      local here, there = me.at, target.at
      me:face(there.x - here.x, there.y - here.y)
      seen_at = me:sees(target) and me.world:time() or seen_at
      if me:sees(target) and (there.x - here.x) ^ 2 + (there.y - here.y) ^ 2 <= my.far ^ 2 then
        attack(me, target, my)
      elseif not x then
        me:chase(target, { timeout = 0.5 })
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
