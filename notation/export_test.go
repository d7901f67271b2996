package notation

import "errors"

// indexSource draws by asking for an index in [0, n) into the die's faces. An
// index below 0 ends the roll.
type indexSource func(n int64) int64

func (s indexSource) draw(f *faceSet) (int64, error) {
	if index := s(f.size); index >= 0 {
		return f.face(index), nil
	}
	return 0, errNeedsDie
}

// totalWith rolls e once, without a record, on the faces that draw picks.
func (e *Expression) totalWith(draw func(n int64) int64) (total int64, err error) {
	v := evaluator{e: e, source: indexSource(draw)}
	f, err := v.run(e.root)
	if err == nil && f.den != 1 {
		err = errors.New("the total is a fraction, so there are no odds")
	}
	return f.num, err
}
