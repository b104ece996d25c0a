package quirks_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/quirks"
	"github.com/oclcc/oclcc/internal/testenv"
	"github.com/oclcc/oclcc/spirv"
)

func plainKernel(t testing.TB, w *quirks.Workaround) []byte {
	t.Helper()
	return cltest.Must(oclcc.CompileFS(t.Context(), os.DirFS("../.."), oclcc.Options{Workarounds: "none"}, w.Kernel()))(t).Module
}

func TestEachRowIsWhole(t *testing.T) {
	docs := string(cltest.Must(os.ReadFile("../../docs/workarounds.md"))(t))
	for _, w := range quirks.Table() {
		once := cltest.Must(quirks.Apply(plainKernel(t, &w), quirks.All))(t)
		if applied := quirks.Applied(cltest.Must(spirv.Read(once))(t)); !slices.Contains(applied, w.Name) {
			t.Errorf("%s got only %v", w.Kernel(), applied)
		}
		if twice := cltest.Must(quirks.Apply(once, quirks.All))(t); !bytes.Equal(once, twice) {
			t.Errorf("%s changed again", w.Kernel())
		}
		if !strings.Contains(docs, "`"+w.Name+"`") {
			t.Errorf("the docs lack %s", w.Name)
		}
	}
}

// A module of another release has cures, and a record that is out of date or missing.
func TestPassesCanRunOnTheirOwnOutput(t *testing.T) {
	for _, w := range quirks.Table() {
		once := cltest.Must(quirks.Apply(plainKernel(t, &w), quirks.All))(t)
		older := bytes.Replace(once, []byte("oclcc: "+quirks.Revision), []byte("oclcc: 0"), 1)
		if bytes.Equal(once, older) {
			t.Fatalf("%s has no record", w.Kernel())
		}
		testenv.Validate(t, cltest.Must(quirks.Apply(older, quirks.All))(t))
	}
}

func TestSelection(t *testing.T) {
	const one, other = "intel-negation", "pocl-abs"
	for list, want := range map[string]string{
		"":                               one,
		"none":                           "none",
		"-" + one:                        "none",
		"no-" + one + ", " + other:       other,
		"+" + other:                      one + "," + other,
		"none," + other:                  other,
		"all,-all,":                      "none",
		"-" + one + ",all":               quirks.All.String(),
		other + ",-" + other + "," + one: one,
	} {
		if got, err := cltest.Must(quirks.Set(0).Edit(one))(t).Edit(list); err != nil || got.String() != want {
			t.Errorf("%q gives %v (%v), want %s", list, got, err, want)
		}
	}
	for _, list := range []string{"intel", "-", "-none", "nointel-negation"} {
		if _, err := quirks.All.Edit(list); err == nil || !strings.Contains(err.Error(), one) {
			t.Errorf("%q gives %v, want an error that lists the names", list, err)
		}
	}
}

func TestDevicesGetOnlyTheirOwn(t *testing.T) {
	for _, c := range []struct {
		device      device.Description
		has, hasNot string
	}{
		{device.Description{Platform: "Intel(R) OpenCL", Type: device.CPU}, "intel-negation", "igc-logical-not"},
		{device.Description{Platform: "Intel(R) OpenCL Graphics", Type: device.GPU}, "igc-logical-not", "intel-negation"},
		{device.Description{Platform: "Portable Computing Language"}, "pocl-abs", "intel-negation"},
		{device.Description{Platform: "rusticl", Vendor: "Intel"}, "llvm-unset-values", "igc-logical-not"},
	} {
		if names := quirks.For(&c.device).Names(); !slices.Contains(names, c.has) || slices.Contains(names, c.hasNot) {
			t.Errorf("%s gets %v", c.device.Platform, names)
		}
	}
}

// FuzzApply damages modules. Whatever they then hold, Apply must return.
func FuzzApply(f *testing.F) {
	for _, w := range quirks.Table() {
		f.Add(plainKernel(f, &w))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if result, err := quirks.Apply(data, quirks.All); (err == nil) != spirv.IsModule(result) {
			t.Errorf("got %d bytes and the error %v", len(result), err)
		}
	})
}
