-- Pictures of a grid with its paths, fields, views and agents, and of a script's states.
local draw = {
  text = require "gridpath.draw.text",
  svg = require "gridpath.draw.svg",
  states = require "gridpath.draw.states",
}

setmetatable(draw, {
  __call = function(_, grid, options)
    return draw.text(grid, options)
  end,
})

return draw
