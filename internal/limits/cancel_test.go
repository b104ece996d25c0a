package limits

import (
	"context"
	"errors"
	"testing"

	"github.com/oclcc/oclcc"
)

// countdown is a context that is cancelled after it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingAtAnyMoment(t *testing.T) {
	const statements = 500
	source := []byte("kernel void j(write_only pipe int p, global int *v) { write_pipe(p, v); }" + kernel(each(statements, "if (x) x += out[#];")))
	for _, emit := range []oclcc.Emit{oclcc.EmitSPIRV, oclcc.EmitOpenCLC} {
		for moment := 0; ; moment++ {
			ctx := &countdown{t.Context(), moment}
			program, err := oclcc.Compile(ctx, source, oclcc.Options{Emit: emit})
			if ctx.left >= 0 {
				if err != nil || moment < statements/50 {
					t.Errorf("a compilation asks the context %d times, and gives %v", moment, err)
				}
				break
			}
			if program != nil || !errors.Is(err, context.Canceled) {
				t.Fatalf("cancelled at moment %d, it gives %v", moment, err)
			}
		}
	}
}
