package legion

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// A Play is one attack, thrown.
type Play struct {
	Turns  []Turn `json:"turns"`
	Wounds int    `json:"wounds"`
}

// A Turn is one step of a [Play].
type Turn struct {
	Step string `json:"step"`
	Dice []Die  `json:"dice,omitempty"`
	Left string `json:"left"` // in words: "3 hits, 1 crit"
}

// A Die is a die on the table.
type Die struct {
	Color  string `json:"color"`
	Face   string `json:"face"`   // blank, surge, hit, crit or block
	Thrown bool   `json:"thrown"` // at this step
}

var (
	attackFaces  = []string{blank: "blank", surge: "surge", hit: "hit", crit: "crit"}
	defenseFaces = []string{blank: "blank", surge: "surge", block: "block"}
)

// Play throws the attack once. Each die shows the side that side picks, from 0
// to sides-1: its blanks come first, then its surge, its hits or blocks, and its crit.
func (a Attack) Play(ctx context.Context, side func(sides int) int) (*Play, error) {
	g, err := a.newGame(ctx)
	if err != nil {
		return nil, err
	}
	return g.play(side), nil
}

// A game can be played many times on one search.
type game struct {
	Attack
	player attacker
}

func (a Attack) newGame(ctx context.Context) (*game, error) {
	a, err := a.checked()
	if err != nil {
		return nil, err
	}
	player, err := a.attacker(&clock{ctx: ctx})
	return &game{a, player}, err
}

func (g *game) play(side func(int) int) *Play {
	play := &Play{}
	turn := func(step string, dice []Die, left string) {
		play.Turns = append(play.Turns, Turn{step, slices.Clone(dice), left})
	}
	shown, aims := g.attack(side, turn)
	h := g.hand(shown, aims)
	if shown[surge] > 0 {
		turn("Surges", nil, results(h.faces[hit], h.faces[crit], 0))
	}
	by := g.player.improvement(h)
	p := g.improve(h.faces, h.aims, by)
	if by != (improvement{}) {
		turn(g.improvers(), nil, results(p.hits, p.crits, 0))
	}
	defended := false
	for _, t := range g.steps() {
		var dice []Die
		var thrown faces
		for range t.count(p) {
			face := t.die.face(side(defenseSides))
			dice = append(dice, Die{t.die.color, defenseFaces[face], true})
			if face == surge {
				face = t.surgeAs
			}
			thrown[face]++
		}
		t.apply(&p, thrown)
		if defended = defended || t.name == "Defense"; defended {
			turn(t.name, dice, counted(p.blocks, "block")+", "+counted(p.left(), "wound"))
		} else {
			turn(t.name, dice, results(p.hits, p.crits, 0))
		}
	}
	play.Wounds = p.left()
	return play
}

// attack throws and rerolls the attack dice, and returns the unspent aims.
func (g *game) attack(side func(int) int, turn func(string, []Die, string)) (shown faces, aims int) {
	type lying struct{ color, face int }
	var dice []lying
	var picked, byColor [3]faces
	for color, n := range g.dice() {
		dice = append(dice, slices.Repeat([]lying{{color, blank}}, n)...)
		picked[color][blank] = n
	}
	aims, observations := g.Aim, g.Observe
	for name := "Roll"; ; {
		seen := make([]Die, len(dice))
		shown, byColor = faces{}, [3]faces{}
		for i := range dice {
			d := &dice[i]
			thrown := spend(&picked[d.color][d.face], 1) == 1
			if thrown {
				d.face = attackDice[d.color].face(side(attackSides))
			}
			seen[i] = Die{attackDice[d.color].color, attackFaces[d.face], thrown}
			shown[d.face]++
			byColor[d.color][d.face]++
		}
		turn(name, seen, results(shown[hit]+g.Hits, shown[crit]+g.Crits, shown[surge]))
		var aim, ok bool
		switch picked, aim, ok = g.player.reroll(byColor, aims, observations); {
		case !ok && g.Rerolls != "optimal":
			return shown, simple{Attack: g.Attack}.aimsSetAside()
		case !ok:
			return shown, aims
		case aim:
			name, aims = "Aim", aims-1
		default:
			name, observations = "Observation", observations-1
		}
	}
}

func results(hits, crits, surges int) string {
	parts := []string{counted(hits, "hit"), counted(crits, "crit")}
	if surges > 0 {
		parts = append(parts, counted(surges, "surge"))
	}
	return strings.Join(parts, ", ")
}

func counted(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}
