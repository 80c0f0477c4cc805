-- The captain sends the squad to the hero, in
-- each formation by turns.
local formations = { "wedge", "line", "cluster" }

return function(me, hero)
  for turn = 0, math.huge do
    local x, y = hero:cell()
    me.world:move(me.squad, x, y, {
      formation = formations[turn % 3 + 1],
      together = true,
    })
    me:follow(hero, { near = 2, timeout = 5 })
  end
end
