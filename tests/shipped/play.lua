-- What a shipped copy must do: play the pinned scene, and open a game that was saved elsewhere.
local gridpath = require "library"
local keepsake = require "keepsake"
require "pinned_scene"

local love = rawget(_G, "love")
local data = love and love.filesystem.read "1-free.bin"
  or assert(io.open("1-free.bin", "rb")):read "*a"
local saved, cast = gridpath.load(data, { known = keepsake.known })
local fresh = keepsake.new "free"
assert(cast.hero.bag[1].name == "rope" and #saved:agents() == #fresh:agents())
saved:tick(20)
assert(cast.walker:outcome() == "arrived" and cast.sentry.rounds > 7)
print "played and loaded"
