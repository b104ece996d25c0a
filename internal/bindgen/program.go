package bindgen

import (
	"fmt"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/types"
)

// What this file writes may use only the part of package cl that never changes.
// testdata/format1 holds an early output, which must keep working.

const loadBody = `	})
	if err != nil {
		return nil, err
	}
	p := &%[1]s{program: program, kernels: map[string]*cl.Kernel{}}
	for _, name := range program.KernelNames() {
		kernel, err := program.Kernel(name)
		if err != nil {
			_ = p.Close()
			return nil, err
		}
		p.kernels[name] = kernel
	}
	return p, nil
}`

const fixedMethods = `
// Program returns the program, which can say what form it has. The driver builds
// each kernel at its first launch, unless the program's BuildAll is called.
func (p *%[1]s) Program() *cl.Program {
	return p.program
}

// Kernel returns the kernel that has this name in the source, or nil.
func (p *%[1]s) Kernel(name string) *cl.Kernel {
	return p.kernels[name]
}

// Close releases the program and its kernels once their launches are done.
func (p *%[1]s) Close() error {
	err := p.program.Close()
	for _, kernel := range p.kernels {
		if failure := kernel.Close(); err == nil {
			err = failure
		}
	}
	return err
}`

func (g *generator) writeProgram(forms []form, sources []string) {
	w, name := &g.program, exported(g.config.name())
	typeName, load := g.declare(name+"Program"), g.declare("Load"+name)

	w.doc(typeName + " is the program, built for one context.\nAny number of goroutines may launch its kernels.")
	w.line("type %s struct {\n\tprogram *cl.Program\n\tkernels map[string]*cl.Kernel\n}", typeName)

	variables := g.claimVariables(name, forms)
	var fields []string
	for _, f := range forms {
		if variable := variables[f.formKind]; variable != "" {
			fields = append(fields, f.field+":\t"+variable+",")
		}
	}
	w.doc(load + " builds the program in the form that suits the context's device.\nIn a test, it fails if a source has changed since this file was generated.")
	w.line("func %s(ctx *cl.Context) (*%s, error) {", load, typeName)
	if len(sources) > 0 {
		w.line("\tif err := cl.CheckSources([]cl.SourceFile{")
		w.table(2, sources)
		w.line("\t}); err != nil {\n\t\treturn nil, err\n\t}")
	}
	w.line("\tprogram, err := ctx.Load(cl.Bundle{")
	w.table(2, fields)
	w.line(loadBody, typeName)

	methods := methodScope("Program", "Kernel", "Close")
	for _, f := range g.Tree.Funcs {
		if f.IsKernel && f.Body != nil {
			g.writeLaunch(typeName, methods.claim(exported(f.Name)), f)
		}
	}
	w.line(fixedMethods, typeName)
	g.writeEmbeds(forms, variables)
}

// claimVariables names the variable that holds each form.
func (g *generator) claimVariables(program string, forms []form) map[*formKind]string {
	variables := map[*formKind]string{}
	for _, f := range forms {
		if variables[f.formKind] = variables[f.sameAs]; f.file != "" {
			variables[f.formKind] = g.names.claim(unexported(g.config.Prefix + program + f.field + "Form"))
		}
	}
	return variables
}

func (g *generator) writeEmbeds(forms []form, variables map[*formKind]string) {
	notes := []string{"The program, in the forms that devices take."}
	var rows []string
	for _, f := range forms {
		switch {
		case f.file != "":
			rows = append(rows, "", embedPrefix+f.file, variables[f.formKind]+" "+f.goType)
		case f.sameAs != nil:
			notes = append(notes, fmt.Sprintf("The %s form is the same as the %s one.", f.name, f.sameAs.name))
		case f.obstacle != "":
			notes = append(notes, fmt.Sprintf("The %s form is left out: %s.", f.name, f.obstacle))
		default:
			notes = append(notes, fmt.Sprintf("The %s form was not asked for.", f.name))
		}
	}
	g.program.doc(strings.Join(notes, "\n"))
	g.program.line("var (")
	g.program.table(1, rows[1:])
	g.program.line(")")
}

func (g *generator) writeLaunch(receiverType, method string, f *ast.Func) {
	// The kernel's names are claimed first, so that ours are the ones to give way.
	names := newScope("cl")
	args, params := make([]string, len(f.Params)), make([]string, len(f.Params))
	for i, param := range f.Params {
		args[i] = names.claim(parameterName(param.Name, i))
		params[i] = args[i] + " " + g.parameterType(param.Type, method+exported(args[i])) + ", "
	}
	p, q, r, wait := names.claim("p"), names.claim("q"), names.claim("r"), names.claim("wait")

	w, kernel := &g.program, g.Descriptor.Kernel(f.Name)
	w.doc(launchSummary(method, kernel), "\t"+kernel.String(), kernel.Doc)
	w.line("func (%s *%s) %s(%s *cl.Queue, %s cl.Range, %s%s ...*cl.Event) (*cl.Event, error) {",
		p, receiverType, method, q, r, strings.Join(params, ""), wait)
	w.line("\treturn %s.Launch(%s.kernels[%q], %s, cl.Args{%s}, %s...)\n}", q, p, f.Name, r, strings.Join(args, ", "), wait)
}

func launchSummary(method string, k *descriptor.Kernel) string {
	if size := k.ReqdWorkGroupSize; size[0] != 0 {
		return fmt.Sprintf("%s launches this kernel, in work-groups of %d by %d by %d:", method, size[0], size[1], size[2])
	}
	return method + " launches this kernel:"
}

// parameterType gives the Go type that a launch takes. hint names a type that has no name of its own.
func (g *generator) parameterType(t *types.Type, hint string) string {
	switch t.Kind {
	case types.Pointer:
		switch isLocal, isSized := t.Elem.Space == types.Local, t.Elem.IsComplete() && t.Elem.Size() > 0; {
		case isLocal && isSized:
			return "cl.Local[" + g.goType(t.Elem, hint).name + "]"
		case isLocal:
			return "cl.Local[byte]"
		case isSized:
			return "cl.Pointer[" + g.goType(t.Elem, hint).name + "]"
		}
		return "cl.Memory"
	case types.Pipe:
		return "*cl.Pipe[" + g.goType(t.Elem, hint).name + "]"
	case types.Image:
		return "*cl.Image"
	case types.Sampler:
		return "*cl.Sampler"
	case types.Queue:
		return "*cl.Queue"
	}
	return g.goType(t, hint).name
}
