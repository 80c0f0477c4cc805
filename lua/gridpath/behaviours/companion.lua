local attack = require "gridpath.behaviours.attack"
local settings = require "gridpath.behaviours.settings"

---@class gridpath.CompanionOptions: gridpath.AttackOptions
---@field leader gridpath.Agent
---@field enemies? gridpath.Targets
---@field near? integer
---@field far? integer
---@field defend? number it fights enemies this close to its leader
---@field teleport? integer it jumps to a leader more steps away than this
---@field doors? table<string, string> the terrain that each kind of door becomes when opened
---@field on_teleport? fun(me: gridpath.Agent)

local DEFAULTS = {
  leader = false,
  enemies = false,
  near = 2,
  far = 4,
  defend = 6,
  teleport = 20,
  doors = false,
  cooldown = 1,
  on_attack = false,
  on_teleport = false,
}

---Opens the doors on its way to the leader, as it comes to them. False if it has no short way.
---@param me gridpath.Agent
---@param my gridpath.CompanionOptions
---@param through_doors gridpath.Profile?
---@return boolean
local function keep_way_open(me, my, through_doors)
  local grid, x, y = me.world:grid(), me:cell()
  local to_x, to_y = my.leader:cell()
  local path = grid:find_path(
    x,
    y,
    to_x,
    to_y,
    { within = 1, profile = through_doors, max_nodes = 4 * my.teleport ^ 2 }
  )
  for i = 2, path and my.doors and math.min(#path, 3) or 0 do
    local door_x, door_y = assert(path):at(i)
    local opened = my.doors[grid:get(door_x, door_y)]
    if opened then
      grid:set(door_x, door_y, opened)
    end
  end
  return path ~= nil and #path <= my.teleport
end

---@param me gridpath.Agent
---@param my gridpath.CompanionOptions
local function jump_to_leader(me, my)
  local x, y = my.leader:cell()
  for to_x, to_y, cost in me.world:grid():range(x, y, 3, { profile = me.profile }) do
    if cost > 0 and me:place(to_x, to_y) then
      return my.on_teleport and my.on_teleport(me)
    end
  end
end

---The enemy nearest to the leader, of those that either of them sees.
---@param me gridpath.Agent
---@param my gridpath.CompanionOptions
---@return gridpath.Agent?
local function threat(me, my)
  local x, y = my.leader:cell()
  for _, other in ipairs(my.enemies and me.world:agents_near(x, y, my.defend) or {}) do
    for _, enemy in ipairs(type(my.enemies) == "table" and my.enemies or { my.enemies }) do
      if other == enemy and (me:sees(enemy) or my.leader:sees(enemy)) then
        return other
      end
    end
  end
end

---Follows its leader, defends it, opens doors, and teleports when it is left far behind.
---@param me gridpath.Agent
---@param options gridpath.CompanionOptions
return function(me, options)
  local my = settings(options, DEFAULTS, "leader")
  local costs = {}
  for door in pairs(my.doors or {}) do
    costs[door] = 1
  end
  local through_doors = my.doors and me.world:grid():profile { costs = costs } or me.profile
  while my.leader:exists() do
    if not keep_way_open(me, my, through_doors) then
      jump_to_leader(me, my)
    end
    local enemy = threat(me, my)
    if not enemy then
      me:follow(my.leader, { near = my.near, far = my.far, timeout = 0.25 })
    else
      local outcome = me:chase(enemy, { timeout = 0.5 })
      if outcome == "arrived" then
        attack(me, enemy, my)
      elseif outcome == "unreachable" and my.leader:exists() then
        me:follow(my.leader, { near = my.near, far = my.far, timeout = 1 })
      end
    end
  end
end
