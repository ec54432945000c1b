# A fault-finding guide: what is wrong with the bicycle? The figures are invented.
#
#   guesswho tree --board examples/bicycle.yaml --vocabulary single --strategy optimal
#   guesswho assist --board examples/bicycle.yaml --vocabulary single
version: 2
name: Bicycle faults

traits:
  in_a_hundred: {kind: prior}  # of the bicycles brought in
  # A cost is the minutes that it takes to find out.
  soft_tyre:    {cost: 1, ask: "Is a tyre soft?"}
  noise:        {cost: 3, ask: "Is there a noise as you ride?"}
  wobble:       {cost: 2, ask: "Does a rim wobble as it spins?"}
  skips:        {cost: 5, ask: "Does the chain skip on a hill?"}
  stretched:    {cost: 3, ask: "Does a chain gauge show wear?"}
  slack_spoke:  {cost: 4, ask: "Is any spoke slack?"}
  bubbles:      {cost: 15, ask: "Does the tube bubble under water?"}
  valve_hisses: {cost: 2, ask: "Does a wet valve hiss?"}

characters:
  Puncture:       {in_a_hundred: 38, soft_tyre: yes, bubbles: yes}
  Leaking valve:  {in_a_hundred: 7, soft_tyre: yes, valve_hisses: yes}
  Rubbing brake:  {in_a_hundred: 20, noise: yes}
  Buckled rim:    {in_a_hundred: 5, noise: yes, wobble: yes}
  Broken spoke:   {in_a_hundred: 6, noise: yes, wobble: yes, slack_spoke: yes}
  Worn chain:     {in_a_hundred: 9, skips: yes, stretched: yes}
  Slack cable:    {in_a_hundred: 12, skips: yes}
  Nothing wrong:  {in_a_hundred: 3}
