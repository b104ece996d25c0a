package main

import (
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

func TestEveryFormFindsTheEscapedParticles(t *testing.T) {
	for _, form := range []cl.Form{cl.Native, cl.Software, cl.Source} {
		t.Run(form.String(), func(t *testing.T) {
			var out strings.Builder
			cltest.Check(t, run(cltest.Context(t, cl.WithForm(form)), &out))
			if want := "particle 0 (ELECTRON) is 3.0 past the edge\nparticle 2 (NEUTRON) is 7.0 past the edge\n"; out.String() != want {
				t.Errorf("got:\n%swant:\n%s", &out, want)
			}
		})
	}
}
