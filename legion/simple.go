package legion

// Simple rerolls: blanks only, red before black before white.

type simple struct {
	Attack
	clock *clock
}

func (s simple) aimsSetAside() int {
	if s.Marksman {
		return s.Aim
	}
	return min(s.lethal(), s.Aim)
}

func (s simple) improvement(h hand) improvement {
	left := s.improvements(h.aims - min(s.lethal(), h.aims))
	toHits := spend(&left, h.faces[blank])
	return improvement{toHits, min(left, h.faces[hit]+toHits)}
}

// picks is how many blanks of each color a token rerolls.
func picks(blanks [3]int, room int) (picked [3]int) {
	for color, n := range blanks {
		picked[color] = spend(&room, n)
	}
	return picked
}

func (s simple) reroll(dice [3]faces, aims, observations int) (picked [3]faces, aim, ok bool) {
	room := min(observations, 1)
	if aim = aims > s.aimsSetAside(); aim {
		room = s.aimed()
	}
	for color, n := range picks([3]int{dice[0][blank], dice[1][blank], dice[2][blank]}, room) {
		picked[color][blank], ok = n, ok || n > 0
	}
	return picked, aim, ok
}
