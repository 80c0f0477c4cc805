local agent = require "gridpath.methods"
local define = require "gridpath.behaviours.define"
local fight = require "gridpath.behaviours.fight"

---@class gridpath.HunterOptions: gridpath.AttackOptions
---@field target gridpath.Targets
---@field reach? number steps from which it strikes
---@field strategy? gridpath.Strategy
---@field lead? boolean as for `chase`
---@field flank? boolean as for `chase`

---@type fun(me: gridpath.Agent, my: table, within: number, timeout: number?)
local function chase(me, my, within, timeout)
  me:chase(
    my.target,
    { within = within, timeout = timeout, strategy = my.strategy, lead = my.lead, flank = my.flank }
  )
end

---Always knows where its targets are, and hunts the nearest until none is left.
---@type fun(me: gridpath.Agent, options: gridpath.HunterOptions)
return define("target", {
  options = { reach = 1, strategy = false, lead = false, flank = false },
  start = "hunt",
  on = { arrived = "recover", stuck = "stray", unreachable = "brood", gone = "brood", any = "hunt" },
  hunt = {
    enter = function(me, my)
      chase(me, my, my.reach, fight.recheck(my.target))
    end,
  },
  round_corner = {
    enter = function(me, my)
      chase(me, my, 1, 0.25)
    end,
  },
  recover = {
    enter = function(me, my)
      local foe = my.reach > 1 and agent.last_met(me)
      local is_round_corner = foe
        and not agent.is_within(me, foe, 1)
        and not agent.clear_shot(me, foe, { past_teammates = true })
      return is_round_corner and "round_corner" or fight.attack(me, my)
    end,
  },
  stray = {
    enter = function(me)
      me:wander { radius = 4, timeout = 1 }
    end,
  },
  brood = {
    enter = function(me, my)
      local is_team = type(my.target) == "table" and my.target.team ~= nil
      if is_team or me:outcome() ~= "gone" then
        me:wait(0.5)
      end
    end,
  },
})
