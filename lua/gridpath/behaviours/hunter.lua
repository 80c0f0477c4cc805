local agent = require "gridpath.methods"
local begin = require "gridpath.behaviours.begin"
local fight = require "gridpath.behaviours.fight"
local states = require "gridpath.states"

---@class gridpath.HunterOptions: gridpath.AttackOptions
---@field target gridpath.Targets
---@field reach? number steps from which it strikes
---@field strategy? gridpath.Strategy
---@field lead? boolean as for `chase`
---@field flank? boolean as for `chase`

local DEFAULTS = {
  target = false,
  reach = 1,
  strategy = "shortest",
  lead = false,
  flank = false,
  cooldown = 1,
  on_attack = false,
}

---@param me gridpath.Agent
---@param my table
---@param within number
---@param timeout number?
---@return string?
local function hunt(me, my, within, timeout)
  local options = my.chase or { strategy = my.strategy, lead = my.lead, flank = my.flank }
  my.chase, options.within, options.timeout = options, within, timeout
  local outcome, foe = me:chase(my.target, options)
  if outcome == "arrived" then
    foe = foe or my.target
    local is_open = within <= 1
      or agent.is_within(me, foe, 1)
      or agent.clear_shot(me, foe, { past_teammates = true })
    if is_open then
      fight.strike(me, my, foe)
    end
    return is_open and "recover" or "round_corner"
  end
  return outcome == "stuck" and "stray"
    or outcome == "unreachable" and "brood"
    or outcome ~= "gone" and "hunt"
    or type(my.target) == "table" and my.target.team ~= nil and "brood"
    or nil
end

---Always knows where its targets are, and hunts the nearest until none is left.
---@type fun(me: gridpath.Agent, options: gridpath.HunterOptions)
return states {
  start = "begin",
  begin = begin(DEFAULTS, "target", "hunt"),
  hunt = function(me, my)
    return hunt(me, my, my.reach, fight.recheck(my.target))
  end,
  round_corner = function(me, my)
    return hunt(me, my, 1, 0.25)
  end,
  recover = fight.recovery "hunt",
  stray = function(me)
    me:wander { radius = 4, timeout = 1 }
    return "hunt"
  end,
  brood = function(me)
    me:wait(0.5)
    return "hunt"
  end,
}
