-- The wolf that sees the hero howls, and all come.
return function(me, hero)
  while true do
    local result = me:wander {
      radius = 4,
      until_sees = hero,
      until_hears = true,
    }
    if result == "spotted" then
      local x, y = me:cell()
      me.world:noise(x, y, 20)
    end
    local hunt = { flank = true, lose_after = 3 }
    while me:chase(hero, hunt) == "arrived" do
      me:wait(0.4, { watch = hero })
    end
  end
end
