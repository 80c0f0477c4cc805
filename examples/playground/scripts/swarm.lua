-- Every rat runs this. Try me:flee(hero) instead.
return function(me, hero)
  while true do
    me:chase(hero)
    me:wait(0.3)
  end
end
