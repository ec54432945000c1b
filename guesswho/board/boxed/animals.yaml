# Animals, and questions that a child can answer. The answers are model-labelled: a language model
# wrote them, and no zoologist has checked them. They describe the animal that most people picture,
# so an octopus has legs. Each animal lists the questions to which its answer is yes.
#
# A name such as Bear or Frog stands for all the common kinds, so it lives wherever one of them does.
# Farm animals, pets and animals that never leave the sea live wild on no continent, except that the
# camel and the llama count where they roam. More ways to type these questions are listed in
# guesswho/language/paraphrases.toml.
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
  # Families.
  amphibian:    {ask: "Is it an amphibian?"}
  cat_family:   {ask: "Is it in the cat family?"}
  big_cat:      {ask: "Is it a big cat?"}
  dog_family:   {ask: "Is it in the dog family?"}
  bear_family:  {ask: "Is it in the bear family?"}
  horse_family: {ask: "Is it in the horse family?"}
  primate:      {ask: "Is it a primate, such as a monkey or an ape?"}
  ape:          {ask: "Is it an ape?"}
  rodent:       {ask: "Is it a rodent?"}
  marsupial:    {ask: "Is it a marsupial?"}
  whale:        {ask: "Is it a whale?"}
  snake:        {ask: "Is it a snake?"}
  bird_of_prey: {ask: "Is it a bird of prey?"}
  arachnid:     {ask: "Is it an arachnid, such as a spider?"}
  crustacean:   {ask: "Is it a crustacean, such as a crab?"}
  warm_blooded: {ask: "Is it warm-blooded?"}
  # Bodies.
  backbone:     {ask: "Does it have a backbone?"}
  tail:         {ask: "Does it have a tail?"}
  curly_tail:   {ask: "Does it have a curly tail?"}
  bushy_tail:   {ask: "Does it have a bushy tail?"}
  beak:         {ask: "Does it have a beak?"}
  long_beak:    {ask: "Does it have a long beak?"}
  big_mouth:    {ask: "Does it have a big mouth?"}
  teeth:        {ask: "Does it have teeth?"}
  sharp_teeth:  {ask: "Does it have sharp teeth?"}
  big_teeth:    {ask: "Does it have big teeth?"}
  claws:        {ask: "Does it have claws?"}
  pincers:      {ask: "Does it have pincers?"}
  paws:         {ask: "Does it have paws?"}
  hands:        {ask: "Does it have hands?"}
  arms:         {ask: "Does it have arms?"}
  webbed_feet:  {ask: "Does it have webbed feet?"}
  two_legs:     {ask: "Does it have just two legs?"}
  six_legs:     {ask: "Does it have six legs?"}
  eight_legs:   {ask: "Does it have eight legs?"}
  many_legs:    {ask: "Does it have more than four legs?"}
  long_legs:    {ask: "Does it have long legs?"}
  scales:       {ask: "Does it have scales?"}
  gills:        {ask: "Does it have gills?"}
  whiskers:     {ask: "Does it have whiskers?"}
  mane:         {ask: "Does it have a mane?"}
  trunk:        {ask: "Does it have a trunk?"}
  hump:         {ask: "Does it have a hump?"}
  pouch:        {ask: "Does it have a pouch for its babies?"}
  spikes:       {ask: "Does it have spikes or prickles?"}
  ears:         {ask: "Does it have ears that stick out?"}
  eyes:         {ask: "Does it have eyes?"}
  big_eyes:     {ask: "Does it have big eyes?"}
  long_nose:    {ask: "Does it have a long nose?"}
  long_tongue:  {ask: "Does it have a long tongue?"}
  slimy:        {ask: "Is it slimy?"}
  # Colours.
  red:          {ask: "Is it often red?"}
  orange:       {ask: "Is it often orange?"}
  yellow:       {ask: "Is it often yellow?"}
  pink:         {ask: "Is it often pink?"}
  blue:         {ask: "Is it often blue?"}
  purple:       {ask: "Is it often purple?"}
  # Size and speed.
  bigger than a mouse: {ask: "Is it bigger than a mouse?"}
  bigger than a dog: {ask: "Is it bigger than a large dog?"}
  bigger than a person: {ask: "Is it bigger than a person?"}
  bigger than a horse: {ask: "Is it bigger than a horse?"}
  bigger than a car: {ask: "Is it bigger than a car?"}
  bigger than an elephant: {ask: "Is it bigger than an elephant?"}
  tall:         {ask: "Is it taller than a grown-up?"}
  fast:         {ask: "Is it known for being fast?"}
  strong:       {ask: "Is it known for being strong?"}
  # Food.
  eats_plants:  {ask: "Does it often eat plants, fruit or seeds?"}
  herbivore:    {ask: "Does it eat only plants?"}
  omnivore:     {ask: "Does it eat both plants and animals?"}
  eats_fish:    {ask: "Does it often eat fish?"}
  eats_insects: {ask: "Does it often eat insects?"}
  eats_worms:   {ask: "Does it often eat worms?"}
  eats_fruit:   {ask: "Does it often eat fruit?"}
  eats_seeds:   {ask: "Does it often eat nuts or seeds?"}
  eats_bamboo:  {ask: "Does it often eat bamboo?"}
  # Homes.
  wild:         {ask: "Does it live in the wild?"}
  on land:      {ask: "Does it live on land, at least some of the time?"}
  underwater:   {ask: "Does it live underwater?"}
  fresh_water:  {ask: "Does it live in or by rivers, lakes or ponds?"}
  forest:       {ask: "Does it live in woods or forests?"}
  in trees:     {ask: "Does it live in trees?"}
  grassland:    {ask: "Does it live on grassland or savannah?"}
  desert:       {ask: "Does it live in the desert?"}
  mountains:    {ask: "Does it live in the mountains?"}
  caves:        {ask: "Does it often live in caves?"}
  beach:        {ask: "Might you find it on a beach?"}
  underground:  {ask: "Does it live underground?"}
  cold_places:  {ask: "Does it live somewhere cold and snowy?"}
  hot_places:   {ask: "Does it live somewhere hot?"}
  house:        {ask: "Might it live in a house?"}
  zoo:          {ask: "Would you go to a zoo to see it?"}
  # Parts of the world.
  in Africa:    {ask: "Does it live wild in Africa?"}
  in Asia:      {ask: "Does it live wild in Asia?"}
  in Europe:    {ask: "Does it live wild in Europe?"}
  in Britain:   {ask: "Does it live wild in Britain?"}
  in North America: {ask: "Does it live wild in North America?"}
  in South America: {ask: "Does it live wild in South America?"}
  in Australia: {ask: "Does it live wild in Australia?"}
  in the Arctic: {ask: "Does it live in the Arctic?"}
  in Antarctica: {ask: "Does it live in or around Antarctica?"}
  # Habits.
  hunts:        {ask: "Does it hunt other animals?"}
  venomous:     {ask: "Can it be venomous?"}
  stings:       {ask: "Can it sting?"}
  nest:         {ask: "Does it build a nest?"}
  hibernates:   {ask: "Does it hibernate through the winter?"}
  walks:        {ask: "Can it walk?"}
  runs:         {ask: "Can it run?"}
  crawls:       {ask: "Does it crawl?"}
  bites:        {ask: "Is it known for biting?"}
  barks:        {ask: "Does it bark?"}
  roars:        {ask: "Does it roar?"}
  noisy:        {ask: "Is it known for being noisy?"}
  talks:        {ask: "Can it talk?"}
  changes_colour: {ask: "Can it change colour?"}
  makes_honey:  {ask: "Does it make honey?"}
  spins_webs:   {ask: "Does it spin a web?"}
  ridden:       {ask: "Is it often ridden?"}
  milked:       {ask: "Is it often milked?"}
  eaten:        {ask: "Is it often eaten by people?"}

characters:
  Ant:         [insect, legs, feelers, black, brown, tiny, climbs, digs, groups, lays_eggs,
                eats_animals, jungle, garden, six_legs, many_legs, eyes, strong, eats_plants,
                omnivore, eats_insects, eats_seeds, wild, on land, forest, grassland, desert,
                underground, hot_places, house, in Africa, in Asia, in Europe, in Britain,
                in North America, in South America, in Australia, hunts, venomous, stings, nest,
                walks, runs, crawls, bites]
  Anteater:    [mammal, furry, legs, four_legs, long_tail, stripes, brown, grey, big, eats_animals,
                jungle, warm_blooded, backbone, tail, bushy_tail, claws, paws, ears, eyes,
                long_nose, long_tongue, bigger than a mouse, eats_insects, wild, on land, forest,
                grassland, hot_places, zoo, in South America, walks, runs]
  Badger:      [mammal, furry, legs, four_legs, stripes, black, white, grey, big, digs, nocturnal,
                eats_animals, warm_blooded, backbone, tail, teeth, sharp_teeth, claws, paws,
                whiskers, ears, eyes, bigger than a mouse, eats_plants, omnivore, eats_insects,
                eats_worms, eats_fruit, wild, on land, forest, underground, in Asia, in Europe,
                in Britain, in North America, hunts, walks, runs, bites]
  Bat:         [mammal, furry, legs, wings, big_ears, black, brown, tiny, flies, nocturnal, groups,
                eats_animals, jungle, garden, warm_blooded, backbone, tail, teeth, sharp_teeth,
                claws, two_legs, ears, eyes, eats_plants, omnivore, eats_insects, eats_fruit, wild,
                on land, forest, caves, hot_places, in Africa, in Asia, in Europe, in Britain,
                in North America, in South America, in Australia, hunts, hibernates]
  Bear:        [mammal, furry, legs, four_legs, black, brown, big, huge, climbs, digs, eats_animals,
                dangerous, bear_family, warm_blooded, backbone, tail, teeth, sharp_teeth, big_teeth,
                claws, paws, ears, eyes, bigger than a mouse, bigger than a dog,
                bigger than a person, strong, eats_plants, omnivore, eats_fish, eats_insects,
                eats_fruit, eats_seeds, wild, on land, forest, mountains, caves, zoo, in Asia,
                in Europe, in North America, hunts, hibernates, walks, runs, bites, roars]
  Beaver:      [mammal, furry, legs, four_legs, long_tail, brown, big, swims, digs, nocturnal,
                eats_leaves, rodent, warm_blooded, backbone, tail, teeth, sharp_teeth, big_teeth,
                claws, paws, webbed_feet, whiskers, ears, eyes, bigger than a mouse, eats_plants,
                herbivore, wild, on land, fresh_water, forest, in Asia, in Europe, in Britain,
                in North America, walks, runs]
  Bee:         [insect, furry, legs, wings, feelers, stripes, black, bright, tiny, flies, groups,
                lays_eggs, garden, six_legs, many_legs, eyes, yellow, eats_plants, herbivore, wild,
                on land, forest, grassland, in Africa, in Asia, in Europe, in Britain,
                in North America, in South America, in Australia, venomous, stings, nest, walks,
                crawls, makes_honey]
  Blue whale:  [mammal, fins, grey, big, huge, giant, swims, eats_animals, sea, whale, warm_blooded,
                backbone, tail, big_mouth, eyes, blue, bigger than a mouse, bigger than a dog,
                bigger than a person, bigger than a horse, bigger than a car,
                bigger than an elephant, strong, wild, underwater, cold_places, in the Arctic,
                in Antarctica]
  Butterfly:   [insect, legs, wings, feelers, spots, bright, tiny, flies, lays_eggs, jungle, garden,
                six_legs, many_legs, eyes, long_tongue, red, orange, yellow, blue, purple,
                eats_plants, herbivore, wild, on land, forest, grassland, hot_places, in Africa,
                in Asia, in Europe, in Britain, in North America, in South America, in Australia,
                walks]
  Camel:       [mammal, furry, legs, four_legs, long_neck, brown, big, huge, groups, eats_leaves,
                warm_blooded, backbone, tail, teeth, big_teeth, long_legs, hump, ears, eyes,
                bigger than a mouse, bigger than a dog, bigger than a person, bigger than a horse,
                tall, strong, eats_plants, herbivore, on land, desert, hot_places, zoo, in Africa,
                in Asia, in Australia, walks, runs, ridden, milked]
  Cat:         [mammal, furry, legs, four_legs, long_tail, stripes, black, white, grey, climbs,
                jumps, eats_animals, pet, cat_family, warm_blooded, backbone, tail, teeth,
                sharp_teeth, claws, paws, whiskers, ears, eyes, bigger than a mouse, fast,
                eats_fish, on land, house, hunts, walks, runs, bites]
  Chameleon:   [reptile, legs, four_legs, long_tail, green, bright, climbs, slow, lays_eggs,
                eats_animals, jungle, backbone, tail, curly_tail, teeth, claws, scales, eyes,
                big_eyes, long_tongue, yellow, blue, bigger than a mouse, eats_insects, wild,
                on land, forest, in trees, hot_places, zoo, in Africa, hunts, walks, changes_colour]
  Cheetah:     [mammal, furry, legs, four_legs, long_tail, spots, bright, big, eats_animals,
                dangerous, safari, cat_family, big_cat, warm_blooded, backbone, tail, teeth,
                sharp_teeth, big_teeth, claws, paws, long_legs, whiskers, ears, eyes, yellow,
                bigger than a mouse, bigger than a dog, fast, wild, on land, grassland, hot_places,
                zoo, in Africa, hunts, walks, runs, bites]
  Chicken:     [bird, legs, wings, white, brown, groups, lays_eggs, farm, warm_blooded, backbone,
                tail, beak, claws, two_legs, eyes, bigger than a mouse, eats_plants, omnivore,
                eats_insects, eats_worms, eats_seeds, on land, nest, walks, runs, noisy, eaten]
  Chimpanzee:  [mammal, furry, legs, four_legs, big_ears, black, big, climbs, groups, eats_animals,
                eats_leaves, dangerous, jungle, primate, ape, warm_blooded, backbone, teeth,
                sharp_teeth, hands, arms, ears, eyes, bigger than a mouse, bigger than a dog,
                strong, eats_plants, omnivore, eats_insects, eats_fruit, eats_seeds, wild, on land,
                forest, in trees, hot_places, zoo, in Africa, hunts, nest, walks, runs, noisy]
  Clownfish:   [fish, fins, stripes, bright, tiny, swims, groups, lays_eggs, eats_animals, pet, sea,
                backbone, tail, teeth, scales, gills, eyes, slimy, orange, eats_plants, omnivore,
                wild, underwater, hot_places, house]
  Cobra:       [reptile, long_tail, black, brown, big, lays_eggs, eats_animals, dangerous, jungle,
                snake, backbone, tail, teeth, sharp_teeth, scales, eyes, long_tongue,
                bigger than a mouse, wild, on land, forest, desert, hot_places, zoo, in Africa,
                in Asia, hunts, venomous, crawls, bites]
  Cow:         [mammal, furry, legs, four_legs, hooves, horns, long_tail, spots, black, white,
                brown, big, huge, groups, eats_leaves, farm, warm_blooded, backbone, tail, teeth,
                ears, eyes, bigger than a mouse, bigger than a dog, bigger than a person, strong,
                eats_plants, herbivore, on land, grassland, walks, runs, noisy, milked, eaten]
  Crab:        [shell, legs, feelers, brown, bright, tiny, swims, digs, lays_eggs, eats_animals,
                sea, crustacean, claws, pincers, many_legs, gills, eyes, red, orange,
                bigger than a mouse, eats_plants, omnivore, eats_fish, eats_worms, wild, on land,
                underwater, beach, in Africa, in Asia, in Europe, in Britain, in North America,
                in South America, in Australia, walks, runs, crawls, eaten]
  Crocodile:   [reptile, legs, four_legs, long_tail, green, big, huge, swims, lays_eggs,
                eats_animals, dangerous, jungle, safari, backbone, tail, big_mouth, teeth,
                sharp_teeth, big_teeth, claws, webbed_feet, scales, eyes, long_nose,
                bigger than a mouse, bigger than a dog, bigger than a person, strong, eats_fish,
                wild, on land, fresh_water, hot_places, zoo, in Africa, in Asia, in North America,
                in South America, in Australia, hunts, nest, walks, runs, crawls, bites, roars]
  Crow:        [bird, legs, wings, black, flies, groups, lays_eggs, eats_animals, garden,
                warm_blooded, backbone, tail, beak, claws, two_legs, eyes, bigger than a mouse,
                eats_plants, omnivore, eats_insects, eats_worms, eats_fruit, eats_seeds, wild,
                on land, forest, in trees, in Africa, in Asia, in Europe, in Britain,
                in North America, in Australia, nest, walks, noisy]
  Deer:        [mammal, furry, legs, four_legs, hooves, horns, big_ears, spots, brown, big, jumps,
                groups, eats_leaves, warm_blooded, backbone, tail, teeth, long_legs, ears, eyes,
                bigger than a mouse, bigger than a dog, fast, eats_plants, herbivore, eats_fruit,
                eats_seeds, wild, on land, forest, grassland, in Asia, in Europe, in Britain,
                in North America, in South America, walks, runs, eaten]
  Dog:         [mammal, furry, legs, four_legs, long_tail, black, white, brown, big, eats_animals,
                pet, farm, dog_family, warm_blooded, backbone, tail, teeth, sharp_teeth, claws,
                paws, whiskers, ears, eyes, bigger than a mouse, fast, on land, house, walks, runs,
                bites, barks, noisy]
  Dolphin:     [mammal, fins, grey, big, huge, swims, jumps, groups, eats_animals, sea,
                warm_blooded, backbone, tail, teeth, sharp_teeth, eyes, long_nose,
                bigger than a mouse, bigger than a dog, bigger than a person, fast, eats_fish, wild,
                underwater, hunts]
  Donkey:      [mammal, furry, legs, four_legs, hooves, big_ears, long_tail, brown, grey, big, huge,
                eats_leaves, farm, horse_family, warm_blooded, backbone, tail, teeth, big_teeth,
                mane, ears, eyes, long_nose, bigger than a mouse, bigger than a dog,
                bigger than a person, strong, eats_plants, herbivore, on land, grassland, walks,
                runs, noisy, ridden]
  Dragonfly:   [insect, legs, wings, feelers, green, bright, tiny, flies, lays_eggs, eats_animals,
                garden, six_legs, many_legs, eyes, big_eyes, red, blue, fast, eats_insects, wild,
                on land, fresh_water, in Africa, in Asia, in Europe, in Britain, in North America,
                in South America, in Australia, hunts]
  Duck:        [bird, legs, wings, white, brown, green, flies, swims, groups, lays_eggs, farm,
                garden, warm_blooded, backbone, tail, beak, claws, webbed_feet, two_legs, eyes,
                bigger than a mouse, eats_plants, omnivore, eats_insects, eats_worms, eats_seeds,
                wild, on land, fresh_water, in Africa, in Asia, in Europe, in Britain,
                in North America, in South America, in Australia, nest, walks, noisy, eaten]
  Eagle:       [bird, legs, wings, brown, big, flies, lays_eggs, eats_animals, bird_of_prey,
                warm_blooded, backbone, tail, beak, claws, two_legs, eyes, bigger than a mouse,
                fast, eats_fish, wild, on land, forest, in trees, mountains, zoo, in Africa,
                in Asia, in Europe, in Britain, in North America, in South America, in Australia,
                hunts, nest, walks]
  Earthworm:   [brown, tiny, digs, slow, nocturnal, lays_eggs, eats_leaves, garden, slimy, pink,
                eats_plants, herbivore, wild, on land, forest, underground, in Africa, in Asia,
                in Europe, in Britain, in North America, in South America, in Australia, crawls]
  Elephant:    [mammal, legs, four_legs, horns, big_ears, grey, big, huge, giant, groups,
                eats_leaves, dangerous, jungle, safari, warm_blooded, backbone, tail, teeth,
                big_teeth, trunk, ears, eyes, long_nose, bigger than a mouse, bigger than a dog,
                bigger than a person, bigger than a horse, bigger than a car, tall, strong,
                eats_plants, herbivore, eats_fruit, wild, on land, forest, grassland, hot_places,
                zoo, in Africa, in Asia, walks, runs, noisy, ridden]
  Flamingo:    [bird, legs, wings, long_neck, bright, big, flies, swims, groups, lays_eggs,
                eats_animals, safari, warm_blooded, backbone, tail, beak, long_beak, claws,
                webbed_feet, two_legs, long_legs, eyes, pink, bigger than a mouse, eats_plants,
                omnivore, wild, on land, fresh_water, hot_places, zoo, in Africa, in Asia,
                in Europe, in North America, in South America, nest, walks]
  Fly:         [insect, legs, wings, feelers, black, tiny, flies, lays_eggs, garden, six_legs,
                many_legs, eyes, big_eyes, fast, eats_plants, omnivore, eats_fruit, wild, on land,
                house, in Africa, in Asia, in Europe, in Britain, in North America,
                in South America, in Australia, walks, crawls]
  Fox:         [mammal, furry, legs, four_legs, big_ears, long_tail, brown, bright, big, digs,
                nocturnal, eats_animals, garden, dog_family, warm_blooded, backbone, tail,
                bushy_tail, teeth, sharp_teeth, claws, paws, whiskers, ears, eyes, long_nose, red,
                orange, bigger than a mouse, fast, eats_plants, omnivore, eats_insects, eats_worms,
                eats_fruit, wild, on land, forest, underground, in Africa, in Asia, in Europe,
                in Britain, in North America, in South America, in Australia, in the Arctic, hunts,
                walks, runs, bites, barks]
  Frog:        [legs, four_legs, spots, brown, green, tiny, swims, jumps, nocturnal, lays_eggs,
                eats_animals, jungle, garden, amphibian, backbone, big_mouth, webbed_feet,
                long_legs, eyes, big_eyes, long_tongue, slimy, eats_insects, eats_worms, wild,
                on land, fresh_water, forest, hot_places, in Africa, in Asia, in Europe, in Britain,
                in North America, in South America, in Australia, hunts, hibernates, walks, noisy]
  Giraffe:     [mammal, furry, legs, four_legs, hooves, horns, long_neck, long_tail, spots, brown,
                bright, big, huge, groups, eats_leaves, safari, warm_blooded, backbone, tail, teeth,
                long_legs, mane, ears, eyes, long_tongue, orange, yellow, bigger than a mouse,
                bigger than a dog, bigger than a person, bigger than a horse, bigger than a car,
                tall, eats_plants, herbivore, wild, on land, grassland, hot_places, zoo, in Africa,
                walks, runs]
  Goat:        [mammal, furry, legs, four_legs, hooves, horns, big_ears, white, brown, big, jumps,
                groups, eats_leaves, farm, warm_blooded, backbone, tail, teeth, ears, eyes,
                bigger than a mouse, eats_plants, herbivore, on land, grassland, mountains, walks,
                runs, milked, eaten]
  Goldfish:    [fish, fins, bright, tiny, swims, groups, lays_eggs, pet, backbone, tail, scales,
                gills, eyes, slimy, orange, eats_plants, omnivore, underwater, fresh_water, house]
  Gorilla:     [mammal, furry, legs, four_legs, black, big, huge, climbs, groups, eats_leaves,
                dangerous, jungle, primate, ape, warm_blooded, backbone, teeth, sharp_teeth,
                big_teeth, hands, arms, ears, eyes, bigger than a mouse, bigger than a dog,
                bigger than a person, strong, eats_plants, herbivore, eats_fruit, eats_bamboo, wild,
                on land, forest, mountains, hot_places, zoo, in Africa, nest, walks, runs, roars]
  Grasshopper: [insect, legs, wings, feelers, brown, green, tiny, flies, jumps, lays_eggs,
                eats_leaves, garden, six_legs, many_legs, long_legs, eyes, eats_plants, herbivore,
                wild, on land, grassland, in Africa, in Asia, in Europe, in Britain,
                in North America, in South America, in Australia, walks]
  Hamster:     [mammal, furry, legs, four_legs, white, brown, tiny, digs, nocturnal, pet, rodent,
                warm_blooded, backbone, tail, teeth, claws, paws, whiskers, ears, eyes,
                bigger than a mouse, eats_plants, omnivore, eats_fruit, eats_seeds, on land,
                underground, house, nest, walks, runs]
  Hedgehog:    [mammal, legs, four_legs, brown, tiny, nocturnal, eats_animals, garden, warm_blooded,
                backbone, tail, teeth, sharp_teeth, claws, paws, whiskers, spikes, ears, eyes,
                bigger than a mouse, eats_insects, eats_worms, wild, on land, forest, in Africa,
                in Asia, in Europe, in Britain, hunts, nest, hibernates, walks, runs]
  Hippo:       [mammal, legs, four_legs, grey, big, huge, giant, swims, nocturnal, groups,
                eats_leaves, dangerous, safari, warm_blooded, backbone, tail, big_mouth, teeth,
                sharp_teeth, big_teeth, ears, eyes, bigger than a mouse, bigger than a dog,
                bigger than a person, bigger than a horse, strong, eats_plants, herbivore, wild,
                on land, fresh_water, grassland, hot_places, zoo, in Africa, walks, runs, bites]
  Horse:       [mammal, furry, legs, four_legs, hooves, long_neck, long_tail, black, white, brown,
                big, huge, jumps, groups, eats_leaves, farm, horse_family, warm_blooded, backbone,
                tail, teeth, big_teeth, long_legs, mane, ears, eyes, long_nose, bigger than a mouse,
                bigger than a dog, bigger than a person, tall, fast, strong, eats_plants, herbivore,
                on land, grassland, walks, runs, ridden]
  Hummingbird: [bird, legs, wings, green, bright, tiny, flies, lays_eggs, jungle, garden,
                warm_blooded, backbone, tail, beak, long_beak, claws, two_legs, eyes, long_tongue,
                red, blue, purple, fast, eats_plants, omnivore, eats_insects, wild, on land, forest,
                in trees, hot_places, in North America, in South America, nest]
  Hyena:       [mammal, furry, legs, four_legs, big_ears, spots, brown, big, digs, nocturnal,
                groups, eats_animals, dangerous, safari, warm_blooded, backbone, tail, teeth,
                sharp_teeth, big_teeth, claws, paws, whiskers, mane, ears, eyes,
                bigger than a mouse, fast, wild, on land, grassland, hot_places, zoo, in Africa,
                hunts, walks, runs, bites, noisy]
  Jellyfish:   [feelers, swims, slow, groups, lays_eggs, eats_animals, dangerous, sea, slimy, pink,
                blue, purple, bigger than a mouse, eats_fish, wild, underwater, beach, venomous,
                stings]
  Kangaroo:    [mammal, furry, legs, big_ears, long_tail, brown, grey, big, jumps, groups,
                eats_leaves, marsupial, warm_blooded, backbone, tail, teeth, claws, paws, arms,
                two_legs, long_legs, pouch, ears, eyes, bigger than a mouse, bigger than a dog,
                fast, eats_plants, herbivore, wild, on land, grassland, desert, hot_places, zoo,
                in Australia, walks]
  Koala:       [mammal, furry, legs, four_legs, big_ears, grey, big, climbs, slow, nocturnal,
                eats_leaves, marsupial, warm_blooded, backbone, teeth, claws, paws, arms, pouch,
                ears, eyes, bigger than a mouse, eats_plants, herbivore, wild, on land, forest,
                in trees, hot_places, zoo, in Australia, walks, runs]
  Ladybird:    [insect, legs, wings, feelers, spots, black, bright, tiny, flies, lays_eggs,
                eats_animals, garden, six_legs, many_legs, eyes, red, eats_insects, wild, on land,
                in Africa, in Asia, in Europe, in Britain, in North America, in South America,
                in Australia, hunts, hibernates, walks, crawls]
  Lemur:       [mammal, furry, legs, four_legs, long_tail, stripes, black, white, grey, climbs,
                jumps, groups, eats_leaves, jungle, primate, warm_blooded, backbone, tail,
                bushy_tail, teeth, hands, arms, ears, eyes, big_eyes, bigger than a mouse,
                eats_plants, herbivore, eats_fruit, wild, on land, forest, in trees, hot_places,
                zoo, in Africa, walks, runs]
  Leopard:     [mammal, furry, legs, four_legs, long_tail, spots, bright, big, climbs, nocturnal,
                eats_animals, dangerous, jungle, safari, cat_family, big_cat, warm_blooded,
                backbone, tail, teeth, sharp_teeth, big_teeth, claws, paws, whiskers, ears, eyes,
                yellow, bigger than a mouse, bigger than a dog, fast, strong, wild, on land, forest,
                grassland, hot_places, zoo, in Africa, in Asia, hunts, walks, runs, bites, roars]
  Lion:        [mammal, furry, legs, four_legs, long_tail, brown, big, huge, groups, eats_animals,
                dangerous, safari, cat_family, big_cat, warm_blooded, backbone, tail, teeth,
                sharp_teeth, big_teeth, claws, paws, whiskers, mane, ears, eyes, yellow,
                bigger than a mouse, bigger than a dog, bigger than a person, fast, strong, wild,
                on land, grassland, hot_places, zoo, in Africa, hunts, walks, runs, bites, roars,
                noisy]
  Lizard:      [reptile, legs, four_legs, long_tail, brown, green, tiny, climbs, lays_eggs,
                eats_animals, pet, garden, backbone, tail, teeth, claws, scales, eyes, eats_insects,
                wild, on land, forest, desert, hot_places, house, zoo, in Africa, in Asia,
                in Europe, in Britain, in North America, in South America, in Australia, hunts,
                walks, runs, crawls]
  Llama:       [mammal, furry, legs, four_legs, big_ears, long_neck, white, brown, big, huge,
                groups, eats_leaves, farm, warm_blooded, backbone, tail, teeth, long_legs, ears,
                eyes, bigger than a mouse, bigger than a dog, bigger than a person, eats_plants,
                herbivore, on land, grassland, mountains, zoo, in South America, walks, runs]
  Lobster:     [shell, legs, feelers, long_tail, bright, swims, nocturnal, lays_eggs, eats_animals,
                sea, crustacean, tail, claws, pincers, many_legs, gills, eyes, red,
                bigger than a mouse, eats_fish, eats_worms, wild, underwater, hunts, walks, crawls,
                eaten]
  Meerkat:     [mammal, furry, legs, four_legs, long_tail, brown, digs, groups, eats_animals,
                safari, warm_blooded, backbone, tail, teeth, sharp_teeth, claws, paws, whiskers,
                ears, eyes, bigger than a mouse, eats_insects, wild, on land, grassland, desert,
                underground, hot_places, zoo, in Africa, hunts, walks, runs]
  Mole:        [mammal, furry, legs, four_legs, black, grey, tiny, digs, eats_animals, garden,
                warm_blooded, backbone, tail, teeth, sharp_teeth, claws, paws, whiskers, eyes,
                long_nose, bigger than a mouse, eats_insects, eats_worms, wild, on land, grassland,
                underground, in Asia, in Europe, in Britain, in North America, hunts, walks, runs]
  Monkey:      [mammal, furry, legs, four_legs, long_tail, brown, big, climbs, jumps, groups,
                eats_leaves, jungle, safari, primate, warm_blooded, backbone, tail, teeth, hands,
                arms, ears, eyes, bigger than a mouse, eats_plants, omnivore, eats_insects,
                eats_fruit, eats_seeds, wild, on land, forest, in trees, grassland, hot_places, zoo,
                in Africa, in Asia, in South America, walks, runs, noisy]
  Mosquito:    [insect, legs, wings, feelers, brown, grey, tiny, flies, nocturnal, lays_eggs,
                dangerous, jungle, garden, six_legs, many_legs, long_legs, eyes, eats_plants,
                omnivore, wild, on land, fresh_water, forest, hot_places, in Africa, in Asia,
                in Europe, in Britain, in North America, in South America, in Australia, walks,
                bites]
  Mouse:       [mammal, furry, legs, four_legs, big_ears, long_tail, brown, grey, tiny, digs,
                nocturnal, pet, garden, rodent, warm_blooded, backbone, tail, teeth, claws, paws,
                whiskers, ears, eyes, eats_plants, omnivore, eats_insects, eats_fruit, eats_seeds,
                wild, on land, forest, grassland, underground, house, in Africa, in Asia, in Europe,
                in Britain, in North America, in South America, in Australia, nest, walks, runs]
  Octopus:     [legs, feelers, brown, bright, big, swims, nocturnal, lays_eggs, eats_animals, sea,
                beak, arms, eight_legs, many_legs, long_legs, gills, eyes, big_eyes, slimy, red,
                orange, bigger than a mouse, eats_fish, wild, underwater, hunts, venomous, crawls,
                changes_colour, eaten]
  Orangutan:   [mammal, furry, legs, four_legs, brown, bright, big, climbs, eats_leaves, jungle,
                primate, ape, warm_blooded, backbone, teeth, hands, arms, ears, eyes, orange,
                bigger than a mouse, bigger than a dog, strong, eats_plants, herbivore, eats_fruit,
                wild, on land, forest, in trees, hot_places, zoo, in Asia, nest, walks, runs]
  Orca:        [mammal, fins, black, white, big, huge, giant, swims, jumps, groups, eats_animals,
                dangerous, sea, whale, warm_blooded, backbone, tail, big_mouth, teeth, sharp_teeth,
                big_teeth, eyes, bigger than a mouse, bigger than a dog, bigger than a person,
                bigger than a horse, bigger than a car, fast, strong, eats_fish, wild, underwater,
                cold_places, in the Arctic, in Antarctica, hunts, bites]
  Ostrich:     [bird, legs, wings, long_neck, black, white, big, huge, groups, lays_eggs,
                eats_leaves, dangerous, safari, warm_blooded, backbone, tail, beak, claws, two_legs,
                long_legs, eyes, big_eyes, bigger than a mouse, bigger than a dog,
                bigger than a person, tall, fast, eats_plants, herbivore, eats_seeds, wild, on land,
                grassland, desert, hot_places, zoo, in Africa, nest, walks, runs]
  Otter:       [mammal, furry, legs, four_legs, long_tail, brown, big, swims, eats_animals,
                warm_blooded, backbone, tail, teeth, sharp_teeth, claws, paws, webbed_feet,
                whiskers, ears, eyes, bigger than a mouse, eats_fish, wild, on land, fresh_water,
                zoo, in Africa, in Asia, in Europe, in Britain, in North America, in South America,
                hunts, walks, runs]
  Owl:         [bird, legs, wings, white, brown, flies, nocturnal, lays_eggs, eats_animals,
                bird_of_prey, warm_blooded, backbone, tail, beak, claws, two_legs, eyes, big_eyes,
                bigger than a mouse, wild, on land, forest, in trees, zoo, in Africa, in Asia,
                in Europe, in Britain, in North America, in South America, in Australia, hunts,
                nest, walks]
  Panda:       [mammal, furry, legs, four_legs, spots, black, white, big, huge, climbs, slow,
                eats_leaves, bear_family, warm_blooded, backbone, tail, teeth, big_teeth, claws,
                paws, ears, eyes, bigger than a mouse, bigger than a dog, bigger than a person,
                strong, eats_plants, herbivore, eats_bamboo, wild, on land, forest, mountains, zoo,
                in Asia, walks, runs]
  Parrot:      [bird, legs, wings, long_tail, green, bright, flies, climbs, groups, lays_eggs, pet,
                jungle, warm_blooded, backbone, tail, beak, claws, two_legs, eyes, red, yellow,
                blue, bigger than a mouse, eats_plants, herbivore, eats_fruit, eats_seeds, wild,
                on land, forest, in trees, hot_places, house, zoo, in Africa, in Asia,
                in South America, in Australia, nest, walks, noisy, talks]
  Peacock:     [bird, legs, wings, long_neck, long_tail, spots, green, bright, big, flies,
                lays_eggs, garden, warm_blooded, backbone, tail, beak, claws, two_legs, eyes, blue,
                bigger than a mouse, eats_plants, omnivore, eats_insects, eats_fruit, eats_seeds,
                wild, on land, forest, hot_places, zoo, in Asia, nest, walks, runs, noisy]
  Penguin:     [bird, legs, wings, fins, black, white, big, swims, groups, lays_eggs, eats_animals,
                sea, warm_blooded, backbone, tail, beak, claws, webbed_feet, two_legs, eyes,
                bigger than a mouse, eats_fish, wild, on land, beach, cold_places, zoo, in Africa,
                in South America, in Australia, in Antarctica, hunts, nest, walks]
  Pig:         [mammal, legs, four_legs, hooves, big_ears, bright, big, huge, groups, farm,
                warm_blooded, backbone, tail, curly_tail, teeth, ears, eyes, pink,
                bigger than a mouse, bigger than a dog, bigger than a person, eats_plants, omnivore,
                eats_fruit, eats_seeds, on land, walks, runs, noisy, eaten]
  Pigeon:      [bird, legs, wings, grey, flies, groups, lays_eggs, garden, warm_blooded, backbone,
                tail, beak, claws, two_legs, eyes, bigger than a mouse, fast, eats_plants,
                herbivore, eats_seeds, wild, on land, in trees, in Africa, in Asia, in Europe,
                in Britain, in North America, in South America, in Australia, nest, walks]
  Platypus:    [mammal, furry, legs, four_legs, brown, swims, digs, nocturnal, lays_eggs,
                eats_animals, warm_blooded, backbone, tail, beak, claws, webbed_feet, eyes,
                bigger than a mouse, eats_insects, eats_worms, wild, on land, fresh_water,
                underground, in Australia, hunts, venomous, walks, runs]
  Polar bear:  [mammal, furry, legs, four_legs, white, big, huge, swims, eats_animals, dangerous,
                sea, bear_family, warm_blooded, backbone, tail, teeth, sharp_teeth, big_teeth,
                claws, paws, ears, eyes, bigger than a mouse, bigger than a dog,
                bigger than a person, strong, wild, on land, cold_places, zoo, in Asia, in Europe,
                in North America, in the Arctic, hunts, walks, runs, bites, roars]
  Porcupine:   [mammal, legs, four_legs, black, white, brown, big, digs, slow, nocturnal,
                eats_leaves, rodent, warm_blooded, backbone, tail, teeth, claws, paws, whiskers,
                spikes, ears, eyes, bigger than a mouse, eats_plants, herbivore, eats_fruit, wild,
                on land, forest, grassland, underground, zoo, in Africa, in Asia, in North America,
                in South America, walks, runs]
  Rabbit:      [mammal, furry, legs, four_legs, big_ears, white, brown, grey, jumps, digs, groups,
                eats_leaves, pet, garden, warm_blooded, backbone, tail, teeth, claws, paws,
                whiskers, ears, eyes, bigger than a mouse, fast, eats_plants, herbivore, wild,
                on land, grassland, underground, house, in Europe, in Britain, in North America,
                in South America, in Australia, walks, runs, eaten]
  Raccoon:     [mammal, furry, legs, four_legs, long_tail, stripes, grey, big, climbs, nocturnal,
                eats_animals, garden, warm_blooded, backbone, tail, bushy_tail, teeth, sharp_teeth,
                claws, paws, whiskers, ears, eyes, bigger than a mouse, eats_plants, omnivore,
                eats_fish, eats_insects, eats_worms, eats_fruit, eats_seeds, wild, on land, forest,
                in trees, zoo, in North America, hunts, walks, runs]
  Reindeer:    [mammal, furry, legs, four_legs, hooves, horns, brown, grey, big, huge, groups,
                eats_leaves, warm_blooded, backbone, tail, teeth, long_legs, ears, eyes,
                bigger than a mouse, bigger than a dog, bigger than a person, fast, eats_plants,
                herbivore, wild, on land, forest, cold_places, zoo, in Asia, in Europe,
                in North America, in the Arctic, walks, runs]
  Rhino:       [mammal, legs, four_legs, hooves, horns, grey, big, huge, giant, eats_leaves,
                dangerous, safari, warm_blooded, backbone, tail, teeth, ears, eyes,
                bigger than a mouse, bigger than a dog, bigger than a person, bigger than a horse,
                strong, eats_plants, herbivore, wild, on land, grassland, hot_places, zoo,
                in Africa, in Asia, walks, runs]
  Salmon:      [fish, fins, spots, grey, big, swims, jumps, groups, lays_eggs, eats_animals, sea,
                backbone, tail, teeth, sharp_teeth, scales, gills, eyes, slimy, bigger than a mouse,
                eats_fish, wild, underwater, fresh_water, in Europe, in Britain, in North America,
                hunts, eaten]
  Scorpion:    [legs, long_tail, black, brown, tiny, digs, nocturnal, eats_animals, dangerous,
                arachnid, tail, curly_tail, claws, pincers, eight_legs, many_legs, eyes,
                eats_insects, wild, on land, desert, underground, hot_places, in Africa, in Asia,
                in Europe, in North America, in South America, in Australia, hunts, venomous,
                stings, walks, runs, crawls]
  Sea turtle:  [reptile, shell, legs, fins, brown, green, big, huge, swims, lays_eggs, eats_animals,
                sea, backbone, tail, beak, scales, eyes, bigger than a mouse, bigger than a dog,
                bigger than a person, eats_plants, omnivore, wild, underwater, beach, hot_places,
                nest, crawls]
  Seagull:     [bird, legs, wings, white, grey, flies, swims, groups, lays_eggs, eats_animals, sea,
                warm_blooded, backbone, tail, beak, claws, webbed_feet, two_legs, eyes,
                bigger than a mouse, eats_fish, eats_worms, wild, on land, beach, in Africa,
                in Asia, in Europe, in Britain, in North America, in South America, in Australia,
                hunts, nest, walks, noisy]
  Seahorse:    [fish, fins, long_tail, bright, tiny, swims, slow, lays_eggs, eats_animals, sea,
                backbone, tail, curly_tail, gills, pouch, eyes, long_nose, orange, yellow, wild,
                underwater, hot_places, hunts, changes_colour]
  Seal:        [mammal, furry, fins, spots, grey, big, huge, swims, groups, eats_animals, sea,
                warm_blooded, backbone, tail, teeth, sharp_teeth, claws, whiskers, eyes, big_eyes,
                bigger than a mouse, bigger than a dog, bigger than a person, eats_fish, wild,
                on land, beach, cold_places, zoo, in Asia, in Europe, in Britain, in North America,
                in South America, in Australia, in the Arctic, in Antarctica, hunts, barks]
  Shark:       [fish, fins, grey, big, huge, swims, eats_animals, dangerous, sea, backbone, tail,
                big_mouth, teeth, sharp_teeth, big_teeth, scales, gills, eyes, bigger than a mouse,
                bigger than a dog, bigger than a person, fast, strong, eats_fish, wild, underwater,
                hunts, bites]
  Sheep:       [mammal, furry, legs, four_legs, hooves, horns, white, big, groups, eats_leaves,
                farm, warm_blooded, backbone, tail, teeth, ears, eyes, bigger than a mouse,
                bigger than a dog, eats_plants, herbivore, on land, grassland, mountains, walks,
                runs, noisy, milked, eaten]
  Sloth:       [mammal, furry, legs, four_legs, brown, grey, big, climbs, slow, eats_leaves, jungle,
                warm_blooded, backbone, tail, teeth, claws, arms, eyes, bigger than a mouse,
                eats_plants, herbivore, wild, on land, forest, in trees, hot_places, zoo,
                in South America, walks, crawls]
  Snail:       [shell, feelers, brown, tiny, slow, nocturnal, lays_eggs, eats_leaves, garden, eyes,
                slimy, eats_plants, herbivore, wild, on land, forest, in Africa, in Asia, in Europe,
                in Britain, in North America, in South America, in Australia, hibernates, crawls]
  Spider:      [legs, black, brown, tiny, climbs, lays_eggs, eats_animals, jungle, garden, arachnid,
                eight_legs, many_legs, long_legs, eyes, eats_insects, wild, on land, forest, desert,
                hot_places, house, in Africa, in Asia, in Europe, in Britain, in North America,
                in South America, in Australia, hunts, venomous, walks, runs, crawls, bites,
                spins_webs]
  Squirrel:    [mammal, furry, legs, four_legs, long_tail, brown, grey, climbs, jumps, garden,
                rodent, warm_blooded, backbone, tail, bushy_tail, teeth, claws, paws, whiskers,
                ears, eyes, bigger than a mouse, fast, eats_plants, herbivore, eats_fruit,
                eats_seeds, wild, on land, forest, in trees, in Africa, in Asia, in Europe,
                in Britain, in North America, in South America, nest, walks, runs]
  Starfish:    [bright, tiny, swims, slow, lays_eggs, eats_animals, sea, arms, spikes, red, orange,
                purple, bigger than a mouse, wild, underwater, beach, hunts, crawls]
  Swan:        [bird, legs, wings, long_neck, white, big, flies, swims, lays_eggs, eats_leaves,
                garden, warm_blooded, backbone, tail, beak, claws, webbed_feet, two_legs, eyes,
                bigger than a mouse, eats_plants, herbivore, wild, on land, fresh_water, in Asia,
                in Europe, in Britain, in North America, in South America, in Australia, nest,
                walks]
  Tiger:       [mammal, furry, legs, four_legs, long_tail, stripes, bright, big, huge, nocturnal,
                eats_animals, dangerous, jungle, cat_family, big_cat, warm_blooded, backbone, tail,
                teeth, sharp_teeth, big_teeth, claws, paws, whiskers, ears, eyes, orange,
                bigger than a mouse, bigger than a dog, bigger than a person, fast, strong, wild,
                on land, forest, hot_places, zoo, in Asia, hunts, walks, runs, bites, roars]
  Tortoise:    [reptile, shell, legs, four_legs, brown, slow, lays_eggs, eats_leaves, pet, backbone,
                tail, beak, claws, scales, eyes, bigger than a mouse, eats_plants, herbivore,
                eats_fruit, wild, on land, grassland, desert, hot_places, house, zoo, in Africa,
                in Asia, in Europe, in North America, in South America, hibernates, walks, crawls]
  Toucan:      [bird, legs, wings, black, bright, flies, groups, lays_eggs, jungle, warm_blooded,
                backbone, tail, beak, long_beak, claws, two_legs, eyes, orange, yellow,
                bigger than a mouse, eats_plants, omnivore, eats_insects, eats_fruit, wild, on land,
                forest, in trees, hot_places, zoo, in South America, nest, walks]
  Turkey:      [bird, legs, wings, long_neck, black, brown, big, groups, lays_eggs, farm,
                warm_blooded, backbone, tail, beak, claws, two_legs, eyes, bigger than a mouse,
                eats_plants, omnivore, eats_insects, eats_fruit, eats_seeds, wild, on land, forest,
                in North America, nest, walks, runs, noisy, eaten]
  Walrus:      [mammal, fins, horns, brown, big, huge, swims, groups, eats_animals, dangerous, sea,
                warm_blooded, backbone, tail, teeth, big_teeth, whiskers, eyes, bigger than a mouse,
                bigger than a dog, bigger than a person, bigger than a horse, strong, wild, on land,
                beach, cold_places, in Asia, in Europe, in North America, in the Arctic, hunts]
  Wolf:        [mammal, furry, legs, four_legs, long_tail, grey, big, groups, eats_animals,
                dangerous, dog_family, warm_blooded, backbone, tail, bushy_tail, teeth, sharp_teeth,
                big_teeth, claws, paws, whiskers, ears, eyes, long_nose, bigger than a mouse,
                bigger than a dog, fast, wild, on land, forest, mountains, cold_places, zoo,
                in Asia, in Europe, in North America, in the Arctic, hunts, walks, runs, bites,
                barks, noisy]
  Zebra:       [mammal, furry, legs, four_legs, hooves, long_tail, stripes, black, white, big, huge,
                groups, eats_leaves, safari, horse_family, warm_blooded, backbone, tail, teeth,
                big_teeth, long_legs, mane, ears, eyes, long_nose, bigger than a mouse,
                bigger than a dog, bigger than a person, fast, eats_plants, herbivore, wild,
                on land, grassland, hot_places, zoo, in Africa, walks, runs]
