local attack = require "gridpath.behaviours.attack"
local settings = require "gridpath.behaviours.settings"

---@class gridpath.GuardOptions: gridpath.AttackOptions
---@field target gridpath.Targets
---@field points? gridpath.PointIn[] its round; without any it keeps its post
---@field lose_after? number seconds unseen before it gives up a chase
---@field search_time? number seconds that it then looks around
---@field leash? integer
---@field on_state? fun(me: gridpath.Agent, state: "patrol"|"chase"|"search"|"return")

local DEFAULTS = {
  target = false,
  points = false,
  lose_after = 2,
  search_time = 3,
  leash = false,
  cooldown = 1,
  on_attack = false,
  on_state = false,
}

---@param me gridpath.Agent
---@param intruder gridpath.Agent
---@param my gridpath.GuardOptions
---@return string outcome
local function pursue(me, intruder, my)
  while true do
    local outcome = me:chase(intruder, { lose_after = my.lose_after, leash = my.leash })
    if outcome == "arrived" then
      attack(me, intruder, my)
    elseif outcome ~= "replaced" and outcome ~= "blocked" then
      return outcome
    end
  end
end

---Patrols, chases whom it spots, searches where it lost them, and returns.
---@param me gridpath.Agent
---@param options gridpath.GuardOptions
return function(me, options)
  local my = settings(options, DEFAULTS, "target")
  local post_x, post_y = me:cell()
  local enter = my.on_state or function() end
  local watch = { until_sees = my.target }
  while true do
    enter(me, "patrol")
    local _, intruder
    while not intruder do
      if my.points then
        _, intruder = me:patrol(my.points, watch)
      end
      if not intruder then -- it has no round, or can't walk it for now
        _, intruder = me:wait(my.points and 1, watch)
      end
    end
    if my.points then
      post_x, post_y = me:cell()
    end
    local outcome
    while intruder do
      enter(me, "chase")
      outcome, intruder = pursue(me, intruder, my), nil
      if outcome == "lost" then
        enter(me, "search")
        _, intruder = me:wander { radius = 3, timeout = my.search_time, until_sees = my.target }
      end
      if not intruder then
        enter(me, "return")
        -- It pays no heed on the way back to one whom it could not get at.
        local heeds = outcome ~= "leashed" and outcome ~= "unreachable"
        _, intruder = me:go_to(post_x, post_y, heeds and watch or nil)
      end
    end
  end
end
