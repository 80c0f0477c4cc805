-- A service that takes its time to answer.
local skynet = require "skynet"

local LOOT = { goblin = "a silver spoon" }

skynet.start(function()
  skynet.dispatch("lua", function(_, _, name)
    skynet.sleep(30)
    skynet.retpack(LOOT[name])
  end)
end)
