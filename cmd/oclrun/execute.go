package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/oclcc/oclcc/cl"
)

// execute runs the launches in order, some number of times from the same start, and returns each one's times.
func (p *plan) execute(ctx context.Context, q *cl.Queue, repeat int) ([][]time.Duration, error) {
	times := make([][]time.Duration, len(p.steps))
	for range repeat {
		for _, o := range p.objects {
			if err := o.start(q); err != nil {
				return nil, fmt.Errorf("%s: %w", o.name, err)
			}
		}
		for i, s := range p.steps {
			took, err := s.run(ctx, q)
			if err != nil {
				return nil, placed(s.Pos, err)
			}
			times[i] = append(times[i], took)
		}
	}
	return times, nil
}

func (s *step) run(ctx context.Context, q *cl.Queue) (time.Duration, error) {
	event, err := q.Launch(s.kernel, cl.Global(s.global...).Local(s.local...).Offset(s.offset...), s.args)
	if err != nil {
		return 0, err
	}
	defer event.Close()
	defer context.AfterFunc(ctx, func() { _ = event.Cancel() })()
	profile, err := event.Profile()
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("kernel %s had not ended: %w", s.Kernel, context.Cause(ctx))
	}
	return profile.Duration(), err
}

func (p *plan) reportTimes(log io.Writer, times [][]time.Duration) {
	milliseconds := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	for i, list := range times {
		slices.Sort(list)
		if n := len(list); n == 1 {
			fmt.Fprintf(log, "%s: %.3f ms\n", p.steps[i].Kernel, milliseconds(list[0]))
		} else {
			fmt.Fprintf(log, "%s: best %.3f ms, median %.3f ms\n", p.steps[i].Kernel, milliseconds(list[0]), milliseconds(list[(n-1)/2]+list[n/2])/2)
		}
	}
}
