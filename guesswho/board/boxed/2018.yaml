# The 24 characters of the 2018 edition. The facts come from Lefteris Souflas's table (MIT licence,
# copyright 2024): https://github.com/Lefteris-Souflas/The-Algorithmic-Approach-to-Winning-Guess-Who
# They were not checked against the cards. Guess Who? belongs to Hasbro.
version: 1
name: 2018 edition

traits:
  gender:
    ask:
      male: Is your character a man?
      female: Is your character a woman?
  hair:            {kind: list, ask: "Does your character have {} hair?"}
  eyes:            {ask: "Does your character have {} eyes?"}
  bald:            {ask: "Is your character bald?"}
  two_colour_hair: {ask: "Does your character have hair of two colours?"}
  glasses:         {ask: "Is your character wearing glasses?"}
  hat:             {ask: "Is your character wearing something on their head?"}
  beard:           {ask: "Does your character have a beard?"}
  moustache:       {ask: "Does your character have a moustache?"}
  earrings:        {ask: "Is your character wearing an earring?"}
  freckles:        {ask: "Does your character have freckles?"}

characters:
  Al:     {gender: male,   hair: white,  eyes: green, glasses: yes, beard: yes}
  Amy:    {gender: female, hair: purple, eyes: brown, two_colour_hair: yes, glasses: yes}
  Ben:    {gender: male,   hair: brown,  eyes: brown, glasses: yes, earrings: yes}
  Carmen: {gender: female, hair: white,  eyes: brown, earrings: yes}
  Daniel: {gender: male,   hair: brown,  eyes: green, beard: yes, freckles: yes}
  David:  {gender: male,   hair: blond,  eyes: brown, hat: yes, moustache: yes}
  Emma:   {gender: female, hair: brown,  eyes: brown, freckles: yes}
  Eric:   {gender: male,   hair: blue,   eyes: blue, two_colour_hair: yes, freckles: yes}
  Farah:  {gender: female, hair: black,  eyes: blue}
  Gabe:   {gender: male,   hair: black,  eyes: brown, freckles: yes}
  Joe:    {gender: male,   hair: [],     eyes: brown, bald: yes, glasses: yes, moustache: yes}
  Jordan: {gender: male,   hair: black,  eyes: brown, two_colour_hair: yes, beard: yes, earrings: yes}
  Katie:  {gender: female, hair: blond,  eyes: blue, hat: yes}
  Laura:  {gender: female, hair: black,  eyes: green, earrings: yes}
  Leo:    {gender: male,   hair: white,  eyes: brown, moustache: yes}
  Lily:   {gender: female, hair: brown,  eyes: green, hat: yes}
  Liz:    {gender: female, hair: white,  eyes: blue, glasses: yes}
  Mia:    {gender: female, hair: black,  eyes: brown, freckles: yes}
  Mike:   {gender: male,   hair: black,  eyes: brown, hat: yes}
  Nick:   {gender: male,   hair: blond,  eyes: brown, earrings: yes, freckles: yes}
  Olivia: {gender: female, hair: black,  eyes: brown, two_colour_hair: yes}
  Rachel: {gender: female, hair: brown,  eyes: blue, glasses: yes, earrings: yes, freckles: yes}
  Sam:    {gender: male,   hair: black,  eyes: green, hat: yes}
  Sophia: {gender: female, hair: brown,  eyes: green, earrings: yes}
