package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/internal/outfile"
)

// An output is a buffer to print or, with a file, to save.
type output struct {
	*object
	file string
}

// outputs resolves --print and --save. Without either, the results are the
// named buffers that a kernel may change, or if none is named, all of those.
func (p *plan) outputs(prints, saves []string) ([]output, error) {
	var outputs []output
	for i, request := range slices.Concat(prints, saves) {
		name, file := request, ""
		if i >= len(prints) {
			if name, file, _ = strings.Cut(request, "="); file == "" {
				return nil, fmt.Errorf("--save takes NAME=FILE, not %q", request)
			}
		}
		o := p.find(name)
		if o == nil || o.buffer == nil {
			return nil, fmt.Errorf("the launches have no buffer called %s", name)
		}
		outputs = append(outputs, output{o, file})
	}
	for _, onlyNamed := range []bool{true, false} {
		if len(outputs) > 0 {
			break
		}
		for _, o := range p.objects {
			if o.writable && (o.named || !onlyNamed) {
				outputs = append(outputs, output{object: o})
			}
		}
	}
	return outputs, nil
}

// execute runs the launches in order, and reports each one's time to log.
func (p *plan) execute(q *cl.Queue, log io.Writer) error {
	for _, s := range p.steps {
		event, err := q.Launch(s.kernel, cl.Global(s.Global...).Local(s.Local...).Offset(s.Offset...), s.args)
		if err != nil {
			return placed(s.Pos, err)
		}
		profile, err := event.Profile()
		_ = event.Close()
		if err != nil {
			return placed(s.Pos, err)
		}
		fmt.Fprintf(log, "%s: %.3f ms\n", s.Kernel, profile.Duration().Seconds()*1000)
	}
	return nil
}

// deliver prints each buffer on one line after its name, or saves it: as text if
// the file's name ends in .txt, and otherwise as the device's bytes. It will not
// save over the program.
func deliver(q *cl.Queue, outputs []output, stdout io.Writer, program string) error {
	var files []outfile.File
	for _, o := range outputs {
		data, err := o.buffer.ReadAll(q)
		switch {
		case err != nil:
			return err
		case o.file == "":
			o.file, data = "-", fmt.Appendf(nil, "%s = [%s]\n", o.name, o.format(data, ", "))
		case strings.HasSuffix(o.file, ".txt"):
			data = append(o.format(data, "\n"), '\n')
		}
		files = append(files, outfile.File{Path: o.file, Data: data})
	}
	return outfile.Write(stdout, []string{program}, files...)
}

func (o *object) format(data []byte, separator string) []byte {
	var text []byte
	for element := range slices.Chunk(data, o.element.Size) {
		if text != nil {
			text = append(text, separator...)
		}
		text = appendValue(text, element, o.element)
	}
	return text
}
