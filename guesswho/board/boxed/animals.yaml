# Animals, and questions that a child can answer. The answers are model-labelled: a language model
# wrote them, and no zoologist has checked them. They describe the animal that most people picture,
# so an octopus has legs. Each animal lists the questions to which its answer is yes.
version: 2
name: Animals

traits:
  mammal:       {ask: "Is it a mammal?"}
  bird:         {ask: "Is it a bird?", also: [feathers]}
  reptile:      {ask: "Is it a reptile?"}
  fish:         {ask: "Is it a fish?"}
  insect:       {ask: "Is it an insect?"}
  furry:        {ask: "Is it furry, hairy or woolly?", also: [hair, wool, woolly, fluffy]}
  shell:        {ask: "Does it have a shell?"}
  legs:         {ask: "Does it have legs?"}
  four_legs:    {ask: "Does it walk on four legs?", also: [quadruped]}
  wings:        {ask: "Does it have wings?"}
  fins:         {ask: "Does it have fins or flippers?", also: [flippers]}
  feelers:      {ask: "Does it have feelers or tentacles?", also: [tentacles, antennae]}
  hooves:       {ask: "Does it have hooves?"}
  horns:        {ask: "Can it have horns, antlers or tusks?", also: [antlers, tusks]}
  big_ears:     {ask: "Does it have big or long ears?", also: [long ears]}
  long_neck:    {ask: "Does it have a long neck?"}
  long_tail:    {ask: "Does it have a long tail?"}
  stripes:      {ask: "Does it have stripes?"}
  spots:        {ask: "Does it have spots or patches?", also: [patches]}
  black:        {ask: "Is it often black, or black and white?"}
  white:        {ask: "Is it often white, or black and white?"}
  brown:        {ask: "Is it often brown?"}
  grey:         {ask: "Is it often grey?"}
  green:        {ask: "Is it often green?"}
  bright:       {ask: "Is it often bright red, orange, yellow, pink or blue?",
                 also: [colourful, colorful, brightly coloured]}
  tiny:         {ask: "Would it fit in your hand?", also: [small, fit in my hand]}
  big:          {ask: "Is it bigger than a cat?"}
  huge:         {ask: "Is it heavier than a grown-up?"}
  giant:        {ask: "Is it heavier than a car?"}
  flies:        {ask: "Can it fly?"}
  swims:        {ask: "Does it spend a lot of time in water?", also: [lives in water, aquatic]}
  climbs:       {ask: "Does it climb trees?"}
  jumps:        {ask: "Is it known for hopping or leaping?"}
  digs:         {ask: "Does it dig a hole or den to live in?", also: [burrows, digs holes]}
  slow:         {ask: "Is it known for being slow?"}
  nocturnal:    {ask: "Does it come out mostly at night?", also: [awake at night]}
  groups:       {ask: "Does it live in a group, such as a herd or a flock?",
                 also: [lives in a herd, lives in a flock, lives in a pack]}
  lays_eggs:    {ask: "Does it lay eggs?", also: [eggs]}
  eats_animals: {ask: "Does it often eat other animals, even tiny ones?",
                 also: [eats meat, carnivore, predator]}
  eats_leaves:  {ask: "Does it often eat grass or leaves?", also: [eats grass]}
  dangerous:    {ask: "Could it be dangerous to meet?"}
  pet:          {ask: "Is it often kept as a pet?"}
  farm:         {ask: "Does it live on a farm?", also: [farm animal]}
  sea:          {ask: "Does it live in or by the sea?", also: [sea creature]}
  jungle:       {ask: "Does it live in the jungle?"}
  safari:       {ask: "Would you look for it on an African safari?"}
  garden:       {ask: "Might you find it wild in a garden or a park?",
                 also: [lives in a garden, lives in a park]}

characters:
  Ant:         [insect, legs, feelers, black, brown, tiny, climbs, digs, groups, lays_eggs,
                eats_animals, jungle, garden]
  Anteater:    [mammal, furry, legs, four_legs, long_tail, stripes, brown, grey, big, eats_animals,
                jungle]
  Badger:      [mammal, furry, legs, four_legs, stripes, black, white, grey, big, digs, nocturnal,
                eats_animals]
  Bat:         [mammal, furry, legs, wings, big_ears, black, brown, tiny, flies, nocturnal, groups,
                eats_animals, jungle, garden]
  Bear:        [mammal, furry, legs, four_legs, black, brown, big, huge, climbs, digs, eats_animals,
                dangerous]
  Beaver:      [mammal, furry, legs, four_legs, long_tail, brown, big, swims, digs, nocturnal,
                eats_leaves]
  Bee:         [insect, furry, legs, wings, feelers, stripes, black, bright, tiny, flies, groups,
                lays_eggs, garden]
  Blue whale:  [mammal, fins, grey, big, huge, giant, swims, eats_animals, sea]
  Butterfly:   [insect, legs, wings, feelers, spots, bright, tiny, flies, lays_eggs, jungle, garden]
  Camel:       [mammal, furry, legs, four_legs, long_neck, brown, big, huge, groups, eats_leaves]
  Cat:         [mammal, furry, legs, four_legs, long_tail, stripes, black, white, grey, climbs,
                jumps, eats_animals, pet]
  Chameleon:   [reptile, legs, four_legs, long_tail, green, bright, climbs, slow, lays_eggs,
                eats_animals, jungle]
  Cheetah:     [mammal, furry, legs, four_legs, long_tail, spots, bright, big, eats_animals,
                dangerous, safari]
  Chicken:     [bird, legs, wings, white, brown, groups, lays_eggs, farm]
  Chimpanzee:  [mammal, furry, legs, four_legs, big_ears, black, big, climbs, groups, eats_animals,
                eats_leaves, dangerous, jungle]
  Clownfish:   [fish, fins, stripes, bright, tiny, swims, groups, lays_eggs, eats_animals, pet, sea]
  Cobra:       [reptile, long_tail, black, brown, big, lays_eggs, eats_animals, dangerous, jungle]
  Cow:         [mammal, furry, legs, four_legs, hooves, horns, long_tail, spots, black, white,
                brown, big, huge, groups, eats_leaves, farm]
  Crab:        [shell, legs, feelers, brown, bright, tiny, swims, digs, lays_eggs, eats_animals,
                sea]
  Crocodile:   [reptile, legs, four_legs, long_tail, green, big, huge, swims, lays_eggs,
                eats_animals, dangerous, jungle, safari]
  Crow:        [bird, legs, wings, black, flies, groups, lays_eggs, eats_animals, garden]
  Deer:        [mammal, furry, legs, four_legs, hooves, horns, big_ears, spots, brown, big, jumps,
                groups, eats_leaves]
  Dog:         [mammal, furry, legs, four_legs, long_tail, black, white, brown, big, eats_animals,
                pet, farm]
  Dolphin:     [mammal, fins, grey, big, huge, swims, jumps, groups, eats_animals, sea]
  Donkey:      [mammal, furry, legs, four_legs, hooves, big_ears, long_tail, brown, grey, big, huge,
                eats_leaves, farm]
  Dragonfly:   [insect, legs, wings, feelers, green, bright, tiny, flies, lays_eggs, eats_animals,
                garden]
  Duck:        [bird, legs, wings, white, brown, green, flies, swims, groups, lays_eggs, farm,
                garden]
  Eagle:       [bird, legs, wings, brown, big, flies, lays_eggs, eats_animals]
  Earthworm:   [brown, tiny, digs, slow, nocturnal, lays_eggs, eats_leaves, garden]
  Elephant:    [mammal, legs, four_legs, horns, big_ears, grey, big, huge, giant, groups,
                eats_leaves, dangerous, jungle, safari]
  Flamingo:    [bird, legs, wings, long_neck, bright, big, flies, swims, groups, lays_eggs,
                eats_animals, safari]
  Fly:         [insect, legs, wings, feelers, black, tiny, flies, lays_eggs, garden]
  Fox:         [mammal, furry, legs, four_legs, big_ears, long_tail, brown, bright, big, digs,
                nocturnal, eats_animals, garden]
  Frog:        [legs, four_legs, spots, brown, green, tiny, swims, jumps, nocturnal, lays_eggs,
                eats_animals, jungle, garden]
  Giraffe:     [mammal, furry, legs, four_legs, hooves, horns, long_neck, long_tail, spots, brown,
                bright, big, huge, groups, eats_leaves, safari]
  Goat:        [mammal, furry, legs, four_legs, hooves, horns, big_ears, white, brown, big, jumps,
                groups, eats_leaves, farm]
  Goldfish:    [fish, fins, bright, tiny, swims, groups, lays_eggs, pet]
  Gorilla:     [mammal, furry, legs, four_legs, black, big, huge, climbs, groups, eats_leaves,
                dangerous, jungle]
  Grasshopper: [insect, legs, wings, feelers, brown, green, tiny, flies, jumps, lays_eggs,
                eats_leaves, garden]
  Hamster:     [mammal, furry, legs, four_legs, white, brown, tiny, digs, nocturnal, pet]
  Hedgehog:    [mammal, legs, four_legs, brown, tiny, nocturnal, eats_animals, garden]
  Hippo:       [mammal, legs, four_legs, grey, big, huge, giant, swims, nocturnal, groups,
                eats_leaves, dangerous, safari]
  Horse:       [mammal, furry, legs, four_legs, hooves, long_neck, long_tail, black, white, brown,
                big, huge, jumps, groups, eats_leaves, farm]
  Hummingbird: [bird, legs, wings, green, bright, tiny, flies, lays_eggs, jungle, garden]
  Hyena:       [mammal, furry, legs, four_legs, big_ears, spots, brown, big, digs, nocturnal,
                groups, eats_animals, dangerous, safari]
  Jellyfish:   [feelers, swims, slow, groups, lays_eggs, eats_animals, dangerous, sea]
  Kangaroo:    [mammal, furry, legs, big_ears, long_tail, brown, grey, big, jumps, groups,
                eats_leaves]
  Koala:       [mammal, furry, legs, four_legs, big_ears, grey, big, climbs, slow, nocturnal,
                eats_leaves]
  Ladybird:    [insect, legs, wings, feelers, spots, black, bright, tiny, flies, lays_eggs,
                eats_animals, garden]
  Lemur:       [mammal, furry, legs, four_legs, long_tail, stripes, black, white, grey, climbs,
                jumps, groups, eats_leaves, jungle]
  Leopard:     [mammal, furry, legs, four_legs, long_tail, spots, bright, big, climbs, nocturnal,
                eats_animals, dangerous, jungle, safari]
  Lion:        [mammal, furry, legs, four_legs, long_tail, brown, big, huge, groups, eats_animals,
                dangerous, safari]
  Lizard:      [reptile, legs, four_legs, long_tail, brown, green, tiny, climbs, lays_eggs,
                eats_animals, pet, garden]
  Llama:       [mammal, furry, legs, four_legs, big_ears, long_neck, white, brown, big, huge,
                groups, eats_leaves, farm]
  Lobster:     [shell, legs, feelers, long_tail, bright, swims, nocturnal, lays_eggs, eats_animals,
                sea]
  Meerkat:     [mammal, furry, legs, four_legs, long_tail, brown, digs, groups, eats_animals,
                safari]
  Mole:        [mammal, furry, legs, four_legs, black, grey, tiny, digs, eats_animals, garden]
  Monkey:      [mammal, furry, legs, four_legs, long_tail, brown, big, climbs, jumps, groups,
                eats_leaves, jungle, safari]
  Mosquito:    [insect, legs, wings, feelers, brown, grey, tiny, flies, nocturnal, lays_eggs,
                dangerous, jungle, garden]
  Mouse:       [mammal, furry, legs, four_legs, big_ears, long_tail, brown, grey, tiny, digs,
                nocturnal, pet, garden]
  Octopus:     [legs, feelers, brown, bright, big, swims, nocturnal, lays_eggs, eats_animals, sea]
  Orangutan:   [mammal, furry, legs, four_legs, brown, bright, big, climbs, eats_leaves, jungle]
  Orca:        [mammal, fins, black, white, big, huge, giant, swims, jumps, groups, eats_animals,
                dangerous, sea]
  Ostrich:     [bird, legs, wings, long_neck, black, white, big, huge, groups, lays_eggs,
                eats_leaves, dangerous, safari]
  Otter:       [mammal, furry, legs, four_legs, long_tail, brown, big, swims, eats_animals]
  Owl:         [bird, legs, wings, white, brown, flies, nocturnal, lays_eggs, eats_animals]
  Panda:       [mammal, furry, legs, four_legs, spots, black, white, big, huge, climbs, slow,
                eats_leaves]
  Parrot:      [bird, legs, wings, long_tail, green, bright, flies, climbs, groups, lays_eggs, pet,
                jungle]
  Peacock:     [bird, legs, wings, long_neck, long_tail, spots, green, bright, big, flies,
                lays_eggs, garden]
  Penguin:     [bird, legs, wings, fins, black, white, big, swims, groups, lays_eggs, eats_animals,
                sea]
  Pig:         [mammal, legs, four_legs, hooves, big_ears, bright, big, huge, groups, farm]
  Pigeon:      [bird, legs, wings, grey, flies, groups, lays_eggs, garden]
  Platypus:    [mammal, furry, legs, four_legs, brown, swims, digs, nocturnal, lays_eggs,
                eats_animals]
  Polar bear:  [mammal, furry, legs, four_legs, white, big, huge, swims, eats_animals, dangerous,
                sea]
  Porcupine:   [mammal, legs, four_legs, black, white, brown, big, digs, slow, nocturnal,
                eats_leaves]
  Rabbit:      [mammal, furry, legs, four_legs, big_ears, white, brown, grey, jumps, digs, groups,
                eats_leaves, pet, garden]
  Raccoon:     [mammal, furry, legs, four_legs, long_tail, stripes, grey, big, climbs, nocturnal,
                eats_animals, garden]
  Reindeer:    [mammal, furry, legs, four_legs, hooves, horns, brown, grey, big, huge, groups,
                eats_leaves]
  Rhino:       [mammal, legs, four_legs, hooves, horns, grey, big, huge, giant, eats_leaves,
                dangerous, safari]
  Salmon:      [fish, fins, spots, grey, big, swims, jumps, groups, lays_eggs, eats_animals, sea]
  Scorpion:    [legs, long_tail, black, brown, tiny, digs, nocturnal, eats_animals, dangerous]
  Sea turtle:  [reptile, shell, legs, fins, brown, green, big, huge, swims, lays_eggs, eats_animals,
                sea]
  Seagull:     [bird, legs, wings, white, grey, flies, swims, groups, lays_eggs, eats_animals, sea]
  Seahorse:    [fish, fins, long_tail, bright, tiny, swims, slow, lays_eggs, eats_animals, sea]
  Seal:        [mammal, furry, fins, spots, grey, big, huge, swims, groups, eats_animals, sea]
  Shark:       [fish, fins, grey, big, huge, swims, eats_animals, dangerous, sea]
  Sheep:       [mammal, furry, legs, four_legs, hooves, horns, white, big, groups, eats_leaves,
                farm]
  Sloth:       [mammal, furry, legs, four_legs, brown, grey, big, climbs, slow, eats_leaves, jungle]
  Snail:       [shell, feelers, brown, tiny, slow, nocturnal, lays_eggs, eats_leaves, garden]
  Spider:      [legs, black, brown, tiny, climbs, lays_eggs, eats_animals, jungle, garden]
  Squirrel:    [mammal, furry, legs, four_legs, long_tail, brown, grey, climbs, jumps, garden]
  Starfish:    [bright, tiny, swims, slow, lays_eggs, eats_animals, sea]
  Swan:        [bird, legs, wings, long_neck, white, big, flies, swims, lays_eggs, eats_leaves,
                garden]
  Tiger:       [mammal, furry, legs, four_legs, long_tail, stripes, bright, big, huge, nocturnal,
                eats_animals, dangerous, jungle]
  Tortoise:    [reptile, shell, legs, four_legs, brown, slow, lays_eggs, eats_leaves, pet]
  Toucan:      [bird, legs, wings, black, bright, flies, groups, lays_eggs, jungle]
  Turkey:      [bird, legs, wings, long_neck, black, brown, big, groups, lays_eggs, farm]
  Walrus:      [mammal, fins, horns, brown, big, huge, swims, groups, eats_animals, dangerous, sea]
  Wolf:        [mammal, furry, legs, four_legs, long_tail, grey, big, groups, eats_animals,
                dangerous]
  Zebra:       [mammal, furry, legs, four_legs, hooves, long_tail, stripes, black, white, big, huge,
                groups, eats_leaves, safari]
