package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/outfile"
)

// An output is an object to print or, with a file, to save.
type output struct {
	*object
	file string
	// unasked leaves out an empty pipe, and an image's many pixels.
	unasked bool
}

func (o output) extension() string { return strings.ToLower(filepath.Ext(o.file)) }

// outputs resolves --print and --save.
func (p *plan) outputs(prints, saves []string) ([]output, error) {
	var outputs []output
	for i, request := range slices.Concat(prints, saves) {
		name, file := request, ""
		if i >= len(prints) {
			if name, file, _ = strings.Cut(request, "="); file == "" {
				return nil, fmt.Errorf("--save takes NAME=FILE, not %q", request)
			}
		}
		switch o := (output{object: p.find(name), file: file}); {
		case o.object == nil:
			return nil, fmt.Errorf("the launches have no buffer, pipe or image called %s", name)
		case o.extension() == ".png" && o.kind != descriptor.Image:
			return nil, fmt.Errorf("only an image can be saved as a PNG, and %s is %s", name, objectNouns[o.kind])
		case o.extension() == ".jpg" || o.extension() == ".jpeg":
			return nil, fmt.Errorf("cannot save %s as a JPEG; an image can be a .png", name)
		default:
			outputs = append(outputs, o)
		}
	}
	if len(outputs) == 0 {
		return p.defaultOutputs(), nil
	}
	return outputs, nil
}

// defaultOutputs are the pipes, and the named objects that a kernel may change or, if none is named, all of those.
func (p *plan) defaultOutputs() (outputs []output) {
	anyNamed := slices.ContainsFunc(p.objects, func(o *object) bool { return o.writable && o.named })
	for _, o := range p.objects {
		if o.kind == descriptor.Pipe || o.writable && o.named == anyNamed {
			outputs = append(outputs, output{object: o, unasked: true})
		}
	}
	return outputs
}

// collect gives each object as one line after its name, or as its file: a PNG, text if the file's name ends in .txt,
// and otherwise the device's bytes.
func (p *plan) collect(q *cl.Queue, outputs []output) (files []outfile.File, err error) {
	// A pipe can be read only once.
	contents := map[*object][]byte{}
	for _, o := range outputs {
		data, isRead := contents[o.object]
		switch image, isImage := o.storage.(picture); {
		case isImage && o.unasked:
			fmt.Fprintf(p.notes, "oclrun: note: to see the image %s, add --save %[1]s=FILE.png\n", o.name)
			continue
		case o.extension() == ".png":
			data, err = image.png(q)
		case !isRead:
			p.noteIfStuck(q, o.object)
			data, err = o.elements(q)
			contents[o.object] = data
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", o.name, err)
		case o.unasked && len(data) == 0:
			continue
		case o.file == "":
			o.file, data = "-", fmt.Appendf(nil, "%s = [%s]\n", o.name, o.format(data, ", "))
		case o.extension() == ".txt":
			data = append(o.format(data, "\n"), '\n')
		}
		files = append(files, outfile.File{Path: o.file, Data: data})
	}
	return files, nil
}

func (p *plan) noteIfStuck(q *cl.Queue, o *object) {
	if pipe, ok := o.storage.(*pipe); ok {
		// An error shows when the pipe is read.
		if state, _ := pipe.State(q); state.Writing+state.Reading > 0 {
			fmt.Fprintf(p.notes, "oclrun: note: the pipe %s is stuck: writers reserved %d packets and readers %d that they never committed\n",
				o.name, state.Writing, state.Reading)
		}
	}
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
