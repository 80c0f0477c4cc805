-- An agent's body as the grid's queries need it, in either kind of world.
local agent = require "gridpath.methods"

local body = {}

---Where it stands, to go back to.
---@type fun(me: gridpath.Agent): table
function body.place(me)
  return me.world:movement() == "free" and { me:position() } or { me:cell() }
end

---The square of cells that holds the body. `inset` is the offset from its first cell to the
---position that `go_to` takes, and `across` is its side minus 1.
---@type fun(me: gridpath.Agent): number, integer
function body.shape(me)
  if me.world:movement() == "free" then
    local across = math.ceil(2 * agent.get(me, "radius")) - 1
    return across / 2, across
  end
  return 0, math.floor(2 * (agent.centre(me) - me:position()) + 0.5)
end

---The first corner of its square, at a place or where it stands.
---@type fun(me: gridpath.Agent, place: number[]?): integer, integer
function body.corner(me, place)
  place = place or body.place(me)
  local inset = body.shape(me)
  return math.floor(place[1] - inset + 0.5), math.floor(place[2] - inset + 0.5)
end

---The profile whose paths it can walk.
---@type fun(me: gridpath.Agent): gridpath.Profile?
function body.profile(me)
  if me.world:movement() == "cells" then
    return me.profile
  end
  local _, across = body.shape(me)
  return me.world:grid():profile { base = me.profile, size = across + 1, diagonal = "strict" }
end

---Whether its leash, if it has one, lets it come within some steps of a cell.
---@type fun(me: gridpath.Agent, my: table, within: integer, x: integer, y: integer): boolean
function body.is_on_leash(me, my, within, x, y)
  if not my.leash then
    return true
  end
  local post_x, post_y = body.corner(me, my.post)
  local path = me.world:grid():find_path(post_x, post_y, x, y, {
    within = within + math.ceil(body.shape(me)),
    profile = body.profile(me),
    algorithm = "bfs",
    max_nodes = 4 * math.ceil(my.leash + 2) ^ 2,
  })
  return path ~= nil and #path - 1 <= my.leash
end

return body
