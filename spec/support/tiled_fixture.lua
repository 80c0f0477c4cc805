-- The table of one of Tiled's exports in spec/fixtures/tiled.
local json = require "dkjson"
local scene = require "spec.support.scene"

return function(name)
  local file = "spec/fixtures/tiled/" .. name
  return name:find "%.lua$" and dofile(file) or json.decode(scene.read(file))
end
