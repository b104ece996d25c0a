// Command gen turns the builtin definition files into the tables of package builtins.
//
//	gen -o tables.go defs
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
)

func main() {
	output := flag.String("o", "tables.go", "the file to write")
	flag.Parse()
	source, err := generate(os.DirFS(flag.Arg(0)))
	if err == nil {
		err = os.WriteFile(*output, source, 0o644) //nolint:gosec // source code is for all to read
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		os.Exit(1)
	}
}

// generate gives the Go source for the definition files in a folder.
func generate(defs fs.FS) ([]byte, error) {
	items, err := parse(defs)
	if err != nil {
		return nil, err
	}
	functions, err := expand(items)
	if err != nil {
		return nil, err
	}
	return write(functions)
}
