package bindgen

import (
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/bindgen/testdata/format1"
)

func TestEarlierBindingsStillRun(t *testing.T) {
	if stamp := ReadStamp(testdata(t, "format1/frozen_cl.go")); stamp == nil || len(stamp.Embeds) != 3 {
		t.Errorf("the stamp is %+v", stamp)
	}
	for _, form := range []cl.Form{cl.Native, cl.Software, cl.Source} {
		t.Run(form.String(), func(t *testing.T) {
			t.Parallel()
			ctx := cltest.Context(t, cl.WithForm(form))
			q, p := cltest.Queue(t, ctx), cltest.Own(format1.LoadFrozen(ctx))(t)
			pipe := cltest.Own(cl.NewPipe[format1.Packet](ctx, 1))(t)
			buffer := cltest.Own(cl.NewBuffer[format1.Packet](ctx, 1))(t)
			sent := format1.Packet{Weight: -7, At: cl.Vec3[float32]{X: 1, Y: 2, Z: 3}}
			cltest.Must(p.Send(q, cl.Global(1), pipe, sent, 1))(t)
			cltest.Must(p.Receive(q, cl.Global(1), pipe, buffer))(t)
			if got := cltest.Must(buffer.ReadAll(q))(t)[0]; got != sent || p.Program().Form() != form || p.Kernel("others") == nil {
				t.Errorf("got %v from the %s form, want %v", got, p.Program().Form(), sent)
			}
		})
	}
}
