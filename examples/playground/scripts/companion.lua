-- It keeps up, and sniffs about when it can.
return function(me, hero)
  while true do
    me:chase(hero, { within = 2 })
    me:wander {
      radius = 2,
      around = { hero:cell() },
      stop_when = function()
        return not me:is_within(hero, 4)
      end,
    }
  end
end
