package legion

// A table is every way that the attack dice can lie, with up to so many of them
// picked up. Each color has a list of layouts, and a position is one of each.

import "math"

type layout struct {
	faces faces
	held  int    // dice picked up
	land  [4]int // by face: how far the position moves when a held die lands on it
	pick  [3]int // likewise when a die that shows it is picked up; 0 if none can be
	// preference packs what a tie looks at, six bits each; the least sum over the colors wins.
	preference uint64
}

// A tie prefers fewer dice held; then fewer blanks, surges and hits left, each by color.
const heldShift = 54

type table struct {
	dice    [3]die
	layouts [3][]layout // those that hold fewer dice come first
	whole   [3]int      // how many hold none
	index   [3]map[faces]int
	stride  [3]int
	room    int
}

// tableSize is the number of positions, and of those that hold no dice.
func tableSize(counts [3]int, surgeAs, room int) (positions, whole float64) {
	positions, whole = 1, 1
	layouts := func(n int) float64 {
		ways := float64(n+1) * float64(n+2) / 2
		if surgeAs == surge {
			ways *= float64(n+3) / 3
		}
		return math.Round(ways)
	}
	for _, n := range counts {
		sum := 0.0
		for held := range min(room, n) + 1 {
			sum += layouts(n - held)
		}
		positions, whole = positions*sum, whole*layouts(n)
	}
	return positions, whole
}

func newTable(counts [3]int, surgeAs, room int) *table {
	t := &table{room: room}
	stride := 1
	for color := 2; color >= 0; color-- {
		t.dice[color], t.stride[color] = attackDice[color].reading(surgeAs), stride
		t.list(color, counts[color])
		stride *= len(t.layouts[color])
	}
	return t
}

func (t *table) list(color, count int) {
	var list []layout
	index := map[faces]int{}
	for held := range min(t.room, count) + 1 {
		n := count - held
		for blanks := range n + 1 {
			for surges := range min(t.dice[color].sides[surge]*n, n-blanks) + 1 {
				for hits := range n - blanks - surges + 1 {
					f := faces{blanks, surges, hits, n - blanks - surges - hits}
					index[f], list = len(list), append(list, layout{faces: f, held: held})
				}
			}
		}
		if held == 0 {
			t.whole[color] = len(list)
		}
	}
	for i := range list {
		move := func(face, by int) int {
			f := list[i].faces
			f[face] += by
			if j, ok := index[f]; ok {
				return (j - i) * t.stride[color]
			}
			return 0
		}
		list[i].preference = uint64(list[i].held) << heldShift
		for face := range crit {
			list[i].preference |= uint64(list[i].faces[face]) << (heldShift - 6*(3*face+color+1))
		}
		for face := range list[i].land {
			if list[i].land[face] = move(face, 1); face != crit {
				list[i].pick[face] = move(face, -1)
			}
		}
	}
	t.layouts[color], t.index[color] = list, index
}

func (t *table) size() int { return t.stride[0] * len(t.layouts[0]) }

func (t *table) at(position int) (l [3]*layout) {
	for color, stride := range t.stride {
		l[color] = &t.layouts[color][position/stride%len(t.layouts[color])]
	}
	return l
}

func (t *table) preference(position int) uint64 {
	p, red, black := uint32(position), uint32(t.stride[0]), uint32(t.stride[1])
	return t.layouts[0][p/red].preference + t.layouts[1][p%red/black].preference + t.layouts[2][p%red%black].preference
}

// visit calls f on each position that holds no more dice than there is room
// for. Going up, a position comes after all that its dice can land on.
func (t *table) visit(c *clock, up bool, f func(position int, l *[3]*layout, held int)) {
	nth := func(color, k int) (int, *layout) {
		if !up {
			k = len(t.layouts[color]) - 1 - k
		}
		return k * t.stride[color], &t.layouts[color][k]
	}
	var l [3]*layout
	var r, b, w int
	for i := range t.layouts[0] {
		r, l[0] = nth(0, i)
		for j := range t.layouts[1] {
			if b, l[1] = nth(1, j); l[0].held+l[1].held > t.room || c.stopped() {
				continue
			}
			for k := range t.layouts[2] {
				w, l[2] = nth(2, k)
				if held := l[0].held + l[1].held + l[2].held; held <= t.room {
					f(r+b+w, &l, held)
				}
			}
		}
	}
}

// rolls calls f on each position that holds no dice, and numbers them from 0.
func (t *table) rolls(f func(roll, position int, l *[3]*layout)) {
	roll := 0
	var l [3]*layout
	for i := range t.whole[0] {
		for j := range t.whole[1] {
			for k := range t.whole[2] {
				l[0], l[1], l[2] = &t.layouts[0][i], &t.layouts[1][j], &t.layouts[2][k]
				f(roll, i*t.stride[0]+j*t.stride[1]+k, &l)
				roll++
			}
		}
	}
}

func (t *table) rollCount() int { return t.whole[0] * t.whole[1] * t.whole[2] }

func (t *table) rollOf(dice [3]faces) int {
	return (t.index[0][dice[0]]*t.whole[1]+t.index[1][dice[1]])*t.whole[2] + t.index[2][dice[2]]
}

// firstHeld is a color that has a die to land.
func firstHeld(l *[3]*layout) int {
	color := 0
	for l[color].held == 0 {
		color++
	}
	return color
}

func sumOf(l *[3]*layout) (f faces) {
	for face := range f {
		f[face] = l[0].faces[face] + l[1].faces[face] + l[2].faces[face]
	}
	return f
}
