package main

import (
	"io"
	"io/fs"

	"github.com/oclcc/oclcc/internal/outfile"
)

type output struct {
	path string
	data []byte
}

func writeOutputs(stdout io.Writer, inputs []string, outputs ...output) error {
	files := make([]outfile.File, len(outputs))
	for i, o := range outputs {
		files[i] = outfile.File{Path: o.path, Data: o.data}
	}
	return outfile.Write(stdout, inputs, files...)
}

func isOneOf(file fs.FileInfo, paths []string) bool { return outfile.IsOneOf(file, paths) }
