package clbuild

import (
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/internal/builds"
)

// An Object is a compiled source.
type Object struct {
	// Text has been preprocessed and checked, so a link needs no file or macro to read it.
	Text []byte `json:"text"`
	// The rest are the arguments of its clCompileProgram, with which a driver can compile it too.
	Options string   `json:"options"`
	Source  []byte   `json:"source"`
	Headers []Header `json:"headers,omitempty"`
}

// A Header is one that the host passed as a program.
type Header struct {
	Name   string `json:"name"`
	Source []byte `json:"source"`
}

// withHeaders is the host's files, behind those headers.
type withHeaders []Header

func (headers withHeaders) Open(name string) (fs.File, error) {
	name = path.Clean(name)
	for _, h := range headers {
		if path.Clean(h.Name) == name {
			return fstest.MapFS{"header": {Data: h.Source}}.Open("header")
		}
	}
	return oclcc.HostFS{}.Open(name)
}

// Compile makes an object. The program has only its warnings and kernels.
func (c *Call) Compile(source []byte, headers []Header) (Object, *oclcc.Program, error) {
	settings := c.Settings
	if len(headers) > 0 {
		settings.IncludeDirs = slices.Concat([]string{"."}, settings.IncludeDirs)
	}
	checked, err := oclcc.Check(context.Background(), withHeaders(headers), settings, input(source))
	if err != nil {
		return Object{}, nil, err
	}
	preprocessed, err := oclcc.Preprocess(context.Background(), withHeaders(headers), settings, true, input(source))
	if err != nil {
		return Object{}, nil, err
	}
	return Object{preprocessed.Module, c.options, source, headers}, checked, nil
}

// Link compiles objects as one program, each with its own options. Their warnings have been given.
func (c *Call) Link(objects []Object) (*oclcc.Program, error) {
	inputs := make([]oclcc.Input, len(objects))
	s := &c.Settings
	s.NoWarnings, s.UniformWorkGroupSize = true, true
	for i, o := range objects {
		compiled, err := NewCall(s.Device, c.form, o.Options)
		if err != nil {
			return nil, err
		}
		own := &compiled.Settings
		own.Defines, own.Includes = nil, nil
		inputs[i] = input(o.Text)
		inputs[i].Options = own
		s.Std = max(strings.ToUpper(s.Std), strings.ToUpper(own.Std))
		s.UniformWorkGroupSize = s.UniformWorkGroupSize && own.UniformWorkGroupSize
		s.FP32CorrectlyRoundedDivideSqrt = s.FP32CorrectlyRoundedDivideSqrt || own.FP32CorrectlyRoundedDivideSqrt
		if !slices.ContainsFunc(compiled.ForDriver, func(option string) bool { return slices.Contains(c.ForDriver, option) }) {
			c.ForDriver = append(c.ForDriver, compiled.ForDriver...)
		}
	}
	return c.executable(nil, inputs...)
}

// Objects are the contents of a compiled object, or of a library.
type Objects struct {
	IsLibrary bool     `json:"library"`
	List      []Object `json:"objects"`
}

// Their binary is sealed JSON.
const (
	binaryPrefix = "oclcc objects "
	binaryTitle  = binaryPrefix + "1\n"
)

// Binary returns what a host may store.
func (o *Objects) Binary() []byte {
	data, _ := json.Marshal(o) // it has only strings and bytes
	return builds.Seal(binaryTitle, data)
}

// IsBinary reports whether data starts as the result of [Objects.Binary] does.
func IsBinary(data []byte) bool { return bytes.HasPrefix(data, []byte(binaryPrefix)) }

// ReadBinary returns nil for a binary that is damaged, or from a later release.
func ReadBinary(data []byte) *Objects {
	var o Objects
	if data, ok := builds.Unseal(binaryTitle, data); !ok || json.Unmarshal(data, &o) != nil || len(o.List) == 0 {
		return nil
	}
	return &o
}
