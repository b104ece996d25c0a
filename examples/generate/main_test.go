package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/sim"
)

func TestEveryFormFindsTheEscapedParticles(t *testing.T) {
	cltest.EachForm(t, func(t *testing.T, ctx *cl.Context) {
		var out strings.Builder
		cltest.Check(t, run(ctx, &out))
		if want := "particle 0 (ELECTRON) is 3.0 past the edge\nparticle 2 (NEUTRON) is 7.0 past the edge\n"; out.String() != want {
			t.Errorf("got:\n%swant:\n%s", &out, want)
		}
	})
}

func TestTheSimulatorNamesTheLineOfAFault(t *testing.T) {
	ctx := cltest.Own(cl.NewContext(cltest.Must(cl.FindDevice("sim"))(t), cl.WithForm(cl.Native)))(t)
	q, program := cltest.Queue(t, ctx), cltest.Own(LoadHits(ctx))(t)
	tooFew, pipe := cltest.Own(cl.NewBufferFrom(ctx, []Particle{{}}))(t), cltest.Own(cl.NewPipe[Hit](ctx, 2))(t)
	err := cltest.Must(program.Detect(q, cl.Global(2), tooFew, pipe))(t).Wait()
	if _, isFault := errors.AsType[*sim.Fault](err); !isFault || !strings.HasPrefix(err.Error(), "hits.cl:") || !strings.Contains(err.Error(), "particles[") {
		t.Errorf("got %v", err)
	}
}
