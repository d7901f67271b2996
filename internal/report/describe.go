package report

import (
	"context"
	"errors"
	"math"
	"math/big"
	"time"

	"github.com/pipsdice/pips/odds"
)

// Describe works out all that a report shows of a roll. Its table is required;
// a figure beside it that cannot be had gives way to a note.
func Describe(ctx context.Context, title string, r *odds.Roll) (*Distribution, error) {
	d := &Distribution{Title: title}
	var err error
	if d.Table, err = r.Table(ctx); err != nil {
		return nil, err
	}
	if isZero(d.Below) {
		d.Min = &d.Rows[0].Outcome
	}
	if isZero(d.Above) {
		d.Max = &d.Rows[len(d.Rows)-1].Outcome
	}
	for _, add := range []func(context.Context, *odds.Roll) error{d.addMean, d.addMedian, d.addCap} {
		if err := add(ctx, r); err != nil {
			return nil, err
		}
	}
	return d, nil
}

var errTooSlow = errors.New("it would take too long")

// spare gives a figure only a share of the time left, so that a slow one does not cost the reader the table.
func spare[T any](ctx context.Context, share float64, figure func(context.Context) (T, error)) (T, error) {
	deadline, ok := ctx.Deadline()
	if !ok {
		return figure(ctx)
	}
	shorter, cancel := context.WithTimeout(ctx, time.Duration(share*float64(time.Until(deadline))))
	defer cancel()
	v, err := figure(shorter)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = errTooSlow
	}
	return v, err
}

func tooCostly(err error) bool {
	var limit *odds.LimitError
	return errors.As(err, &limit) || errors.Is(err, errTooSlow)
}

// unobtainable reports whether err says only that a figure cannot be had.
func unobtainable(err error) bool {
	return tooCostly(err) || errors.Is(err, odds.ErrUnproven) || errors.Is(err, odds.ErrOverflow)
}

func (d *Distribution) addMean(ctx context.Context, r *odds.Roll) error {
	// The variance goes first, since the mean can reuse its deeper table.
	if variance, err := spare(ctx, 0.25, r.Variance); err == nil {
		spread := math.Sqrt(variance.Float64())
		d.StdDev = &spread
	} else if !unobtainable(err) {
		return err
	}
	mean, err := spare(ctx, 0.5, r.Mean)
	switch {
	case err == nil:
		d.Mean = &mean
	case errors.Is(err, odds.ErrUnproven):
		d.Notes = append(d.Notes, "No bound can be proven for the mean of this function of an unlimited roll: clamp the roll or cap its explosions.")
	case unobtainable(err):
		d.Notes = append(d.Notes, "The mean is left out: "+err.Error()+".")
	default:
		return err
	}
	return nil
}

func (d *Distribution) addMedian(ctx context.Context, r *odds.Roll) error {
	if max(d.Below.Float64(), d.Above.Float64()) >= 0.5 {
		return nil
	}
	median, err := spare(ctx, 0.5, func(ctx context.Context) (int64, error) { return r.Quantile(ctx, big.NewRat(1, 2)) })
	if err == nil {
		d.Median = &median
	} else if !unobtainable(err) {
		return err
	}
	return nil
}

func (d *Distribution) addCap(ctx context.Context, r *odds.Roll) error {
	if !r.Capped() {
		return nil
	}
	interrupted, err := spare(ctx, 0.5, r.Interrupted)
	if err != nil {
		d.Notes = append(d.Notes, "An explosion cap is involved: these are the exact odds of the capped rule.")
		return ctx.Err()
	}
	d.Cap = &Cap{Interrupted: interrupted}
	mean, err := spare(ctx, 0.1, func(ctx context.Context) (odds.Number, error) {
		free, err := r.Uncapped(ctx)
		if err != nil {
			return odds.Number{}, err
		}
		return free.Mean(ctx)
	})
	switch {
	case err == nil && d.Mean != nil:
		shortfall := mean.Sub(*d.Mean)
		d.Cap.UnlimitedMean, d.Cap.MeanError = &mean, &shortfall
	case errors.Is(err, odds.ErrEndless):
		d.Notes = append(d.Notes, "Without the cap the roll would never end, so there is no unlimited mean.")
	case tooCostly(err):
		d.Notes = append(d.Notes, "The mean without the cap is left out: it is too costly to work out.")
	default:
		d.Notes = append(d.Notes, "The mean without the cap is left out: it is undefined, or no bound can be proven for it.")
	}
	return ctx.Err()
}
