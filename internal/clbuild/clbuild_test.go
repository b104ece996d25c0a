package clbuild

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/oclcc/oclcc/device"
)

func TestOptions(t *testing.T) {
	for options, want := range map[string]struct{ defines, dirs, forDriver []string }{
		`-DC='1' -D D='\n'` + "\n\t-DE":               {defines: []string{"C='1'", `D='\n'`, "E"}},
		`-DA="a b" "-DB=c d" -DS=\"s\" -DT="\"t u\""`: {defines: []string{"A=a b", "B=c d", `S="s"`, `T="t u"`}},
		`-I /it's -I"/a b" -I /c\ d -IC:\e`:           {dirs: []string{"/it's", "/a b", "/c d", `C:\e`}},
		`-cl-nv-arch sm_80 -DA -cl-nv-verbose -DB`:    {defines: []string{"A", "B"}, forDriver: []string{"-cl-nv-arch", "sm_80", "-cl-nv-verbose"}},
		`-s "a b.cl" -gline-tables-only -cl-arm-x=1`:  {forDriver: []string{"-s", `"a b.cl"`, "-gline-tables-only", "-cl-arm-x=1"}},
	} {
		c, err := NewCall(nil, device.Native, options)
		if err != nil {
			t.Fatalf("%s: %v", options, err)
		}
		if !slices.Equal(c.Settings.Defines, want.defines) || !slices.Equal(c.Settings.IncludeDirs, want.dirs) || !slices.Equal(c.ForDriver, want.forDriver) {
			t.Errorf("%s: got %q, %q and %q", options, c.Settings.Defines, c.Settings.IncludeDirs, c.ForDriver)
		}
	}
	for _, options := range []string{"-fshort-enums", "-DA b", "-s a b", "-I", "-cl-std=CLC++"} {
		if _, err := NewCall(nil, device.Native, options); !errors.Is(err, ErrOptions) {
			t.Errorf("%s: got %v", options, err)
		}
	}
}

func TestBinaryOfObjects(t *testing.T) {
	want := &Objects{true, []Object{{[]byte("text \xff"), "-DA", []byte("source"), []Header{{"h", []byte("header")}}}}}
	binary := want.Binary()
	if got := ReadBinary(binary); !IsBinary(binary) || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	for n := range binary {
		if ReadBinary(binary[:n]) != nil {
			t.Errorf("its first %d bytes were read", n)
		}
	}
}
