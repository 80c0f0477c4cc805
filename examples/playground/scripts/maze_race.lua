-- Each runner is named after its strategy:
-- "shortest", "greedy" or "wall".
return function(me, hero)
  while true do
    me:chase(hero, { strategy = me.name })
    me:wait(1)
  end
end
