dev.laneway.examples.dice.Roll
