-- Starts a database and two zones, and waits until a goblin has crossed from one to the other.
local skynet = require "skynet"
require "skynet.manager"

skynet.start(function()
  local database = skynet.newservice "database"
  local forest, town = skynet.newservice "zone", skynet.newservice "zone"
  skynet.call(town, "lua", "open", { name = "town", database = database })
  skynet.call(forest, "lua", "open", { name = "forest", database = database, beyond = town })
  skynet.call(forest, "lua", "admit", { name = "goblin" })
  local guests
  repeat
    skynet.sleep(10)
    guests = skynet.call(town, "lua", "guests")
  until guests[1]
  print(("The %s arrived in the town with %s."):format(guests[1].name, guests[1].loot))
  skynet.abort()
end)
