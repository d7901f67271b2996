package legion_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pipsdice/pips/legion"
)

func ExampleAttack_Odds() {
	attack := legion.Attack{Red: 2, Surge: "hit", Defense: "white"}
	result, err := attack.Odds(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range result.Steps {
		fmt.Println(step.Name, step.Left)
	}
	// Output:
	// Roll 7/4
	// Defense 35/24
}

func ExampleAttack_Play() {
	lastSide := func(sides int) int { return sides - 1 } // for real dice, pass rand.IntN
	play, err := legion.Attack{Black: 3, Pierce: 2}.Play(context.Background(), lastSide)
	if err != nil {
		log.Fatal(err)
	}
	for _, turn := range play.Turns {
		fmt.Printf("%s: %s\n", turn.Step, turn.Left)
	}
	// Output:
	// Roll: 0 hits, 3 crits
	// Defense: 3 blocks, 0 wounds
	// Pierce: 1 block, 2 wounds
}

func ExampleAttack_Set() {
	var attack legion.Attack
	note, _ := attack.Set("pierce", "1.5")
	fmt.Println(note)
	_, err := attack.Set("aim", "1.5")
	fmt.Println(err)
	// Output:
	// Pierce 1.5 is not a whole number, so it counts as 0.
	// aim cannot be 1.5
}

func ExampleParseLink() {
	setups, err := legion.ParseLink("#r=2&b=3&pierce=1")
	if err != nil {
		log.Fatal(err)
	}
	attack := setups[0].Attack
	fmt.Println(attack.Red, attack.Black, attack.Pierce)
	// Output: 2 3 1
}
