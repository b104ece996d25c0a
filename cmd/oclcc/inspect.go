package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc/cmd/oclcc/internal/console"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/quirks"
	"github.com/oclcc/oclcc/spirv"
)

func inspectCommand() *cli.Command {
	return &cli.Command{
		Name:            "inspect",
		Usage:           "show a module's kernels, and what a device needs to run it",
		ArgsUsage:       "FILE.spv...",
		HideHelpCommand: true,
		Action:          inspectFiles,
	}
}

// inspectFiles shows every file that it can, also after one has failed.
func inspectFiles(c *cli.Context) (status error) {
	if c.NArg() == 0 {
		return errors.New("inspect needs a module, such as FILE.spv")
	}
	separator := ""
	for _, path := range c.Args().Slice() {
		text, err := inspectFile(path, c.App.Reader)
		if err != nil {
			console.New(c.App.ErrWriter).Fail(err)
			status = console.ErrReported
			continue
		}
		if _, err := io.WriteString(c.App.Writer, separator+text); err != nil {
			return err
		}
		separator = "\n"
	}
	return status
}

// maxModuleSize ends the reading of something endless, such as a device.
const maxModuleSize = 1 << 28

func inspectFile(path string, input io.Reader) (string, error) {
	if path != console.Stdio {
		f, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer f.Close()
		input = f
	}
	data, err := io.ReadAll(io.LimitReader(input, maxModuleSize+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxModuleSize {
		return "", fmt.Errorf("%s: it is past the limit of %d MiB", path, maxModuleSize>>20)
	}
	var text strings.Builder
	l := &listing{columns: tabwriter.NewWriter(&text, 0, 8, 2, ' ', 0)}
	if err := l.file(path, data); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	err = l.columns.Flush()
	return text.String(), err
}

// listing describes one file.
type listing struct {
	columns *tabwriter.Writer
	// records are the structs and unions that have been mentioned.
	records []*descriptor.Type
}

// row makes each cell printable, since a module can hold any text.
func (l *listing) row(cells ...string) {
	for i := range cells {
		cells[i] = diag.Printable(cells[i])
	}
	fmt.Fprintln(l.columns, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

func (l *listing) file(path string, data []byte) error {
	description, module, err := readCompiled(data)
	if err != nil {
		return err
	}
	if module == nil {
		l.row(path + ": portable OpenCL C 1.2")
	} else {
		l.module(path, module)
	}
	if description.Pipes == descriptor.SoftwarePipes {
		l.row("", "pipes", fmt.Sprintf("software, layout %d", description.PipeLayout))
	} else {
		l.row("", "pipes", description.Pipes.String())
	}
	for i := range description.Kernels {
		l.kernel(&description.Kernels[i])
	}
	for i := 0; i < len(l.records); i++ { //nolint:intrange // a record can mention more
		l.record(l.records[i])
	}
	return nil
}

// readCompiled opens SPIR-V from any compiler, or oclcc's portable source, for which the module is nil.
func readCompiled(data []byte) (*descriptor.Module, *spirv.Module, error) {
	module, err := spirv.Read(data)
	if err == nil {
		description, err := descriptor.FromModule(module)
		return description, module, err
	}
	if errors.Is(err, spirv.ErrNotSPIRV) {
		if description, err := descriptor.DecodeSource(string(data)); description != nil || err != nil {
			return description, nil, err
		}
	}
	return nil, nil, err
}

func (l *listing) module(path string, m *spirv.Module) {
	bits := 64
	if m.Addressing == spirv.AddressingModelPhysical32 {
		bits = 32
	}
	l.row(fmt.Sprintf("%s: SPIR-V %s, %d-bit addresses", path, m.Version, bits))
	var capabilities, needs []string
	for _, c := range m.Capabilities {
		capabilities = append(capabilities, c.String())
		if need := device.Need(c); need != "" && !slices.Contains(needs, need) {
			needs = append(needs, need)
		}
	}
	l.row("", "capabilities", strings.Join(capabilities, ", "))
	if len(m.Extensions) > 0 {
		l.row("", "extensions", strings.Join(m.Extensions, ", "))
	}
	l.row("", "device needs", cmp.Or(strings.Join(needs, ", "), "nothing optional"))
	if names := quirks.Applied(m); names != nil {
		l.row("", "workarounds", strings.Join(names, ", "))
	}
}

func (l *listing) kernel(k *descriptor.Kernel) {
	heading := "kernel " + k.Name
	if size := k.ReqdWorkGroupSize; size[0] != 0 {
		heading += fmt.Sprintf(", in work-groups of %d by %d by %d", size[0], size[1], size[2])
	}
	if k.ReqdSubGroupSize != 0 {
		heading += fmt.Sprintf(", in sub-groups of %d", k.ReqdSubGroupSize)
	}
	l.row()
	l.row(heading)
	for i := range k.Args {
		arg, size := &k.Args[i], ""
		if arg.Kind == descriptor.Pipe && arg.Type != nil {
			size = fmt.Sprintf("%d-byte packets", arg.Type.Size)
		}
		l.row("", fmt.Sprint(i), cmp.Or(arg.Name, "-"), arg.Declaration(), size)
		l.mention(arg.Type)
	}
}

func (l *listing) mention(t *descriptor.Type) {
	for t != nil && t.Kind == descriptor.Array {
		t = t.Elem
	}
	if t != nil && len(t.Fields) > 0 && !slices.Contains(l.records, t) {
		l.records = append(l.records, t)
	}
}

func (l *listing) record(t *descriptor.Type) {
	l.row()
	l.row(fmt.Sprintf("%s %s, %d bytes, aligned to %d", t.Kind, cmp.Or(t.Name, "(unnamed)"), t.Size, t.Align))
	for _, f := range t.Fields {
		l.row("", fmt.Sprintf("+%d", f.Offset), cmp.Or(f.Name, "-"), f.Type.String())
		l.mention(f.Type)
	}
}
