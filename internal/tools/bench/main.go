//go:build unix

// Command bench compares whole runs of oclcc with those of clang at -O0, its fastest setting.
//
//	bench [flags] [-- OPTIONS] FILE.cl...
//
// The peers are clang with LLVM's SPIR-V back end, and clang piped into the
// Khronos translator; one that is not installed is left out. The compilers take
// turns on each file. A time is the median of the rounds, and each ratio is the
// geometric mean over the files, against the better peer for each.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
)

func main() {
	log.SetFlags(0)
	oclcc := flag.String("oclcc", "oclcc", "the compiler under test")
	clang := flag.String("clang", firstOnPath("clang-22", "clang"), "a clang with the spirv64 target")
	frontEnd := flag.String("translator-clang", firstOnPath("clang-19", "clang"), "the clang that feeds the translator")
	translator := flag.String("translator", firstOnPath("llvm-spirv-19", "llvm-spirv"), "the Khronos translator")
	rounds := flag.Int("rounds", 5, "timed runs of each compiler on each file")
	flag.Parse()

	var files, options []string
	for _, arg := range flag.Args() {
		if strings.HasSuffix(arg, ".cl") {
			files = append(files, arg)
		} else {
			options = append(options, arg)
		}
	}
	if !slices.ContainsFunc(options, func(o string) bool { return strings.HasPrefix(o, "-cl-std=") }) {
		options = append(options, "-cl-std=CL2.0") // clang's default has no pipes
	}
	compilers := []compiler{{"oclcc", []string{*oclcc}, nil}}
	if *clang != "" {
		compilers = append(compilers, compiler{"clang", []string{*clang, "--target=spirv64", "-O0", "-c"}, nil})
	}
	if *frontEnd != "" && *translator != "" {
		compilers = append(compilers, compiler{"translator", []string{*frontEnd, "--target=spir64", "-O0", "-emit-llvm", "-c"}, []string{*translator}})
	}
	if len(compilers) == 1 || len(files) == 0 || *rounds < 1 {
		log.Fatal("bench needs clang on the PATH, a .cl file and a round; see -help")
	}
	if err := compare(compilers, options, files, *rounds); err != nil {
		log.Fatal(err)
	}
}

func firstOnPath(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func compare(compilers []compiler, options, files []string, rounds int) error {
	dir, err := os.MkdirTemp("", "oclcc-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "file\tcompiler\tms\tpeak MB\tmodule kB\t")
	var logRatios cost
	compared := 0.0
	for _, file := range files {
		costs, errs := measure(compilers, options, file, filepath.Join(dir, "out.spv"), rounds)
		best := cost{math.Inf(1), math.Inf(1), math.Inf(1)}
		for i, c := range costs {
			if errs[i] != nil {
				fmt.Fprintf(table, "%s\t%s\tfailed\t\t\t\n", filepath.Base(file), compilers[i].name)
				continue
			}
			fmt.Fprintf(table, "%s\t%s\t%.1f\t%.1f\t%.1f\t\n", filepath.Base(file), compilers[i].name, c[seconds]*1e3, c[memory]/1e6, c[size]/1e3)
			for m := 0; i > 0 && m < len(c); m++ {
				best[m] = min(best[m], c[m])
			}
		}
		if errs[0] != nil {
			return errs[0]
		}
		if !math.IsInf(best[seconds], 1) {
			compared++
			for m := range best {
				logRatios[m] += math.Log(costs[0][m] / best[m])
			}
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if compared == 0 {
		return errors.New("no peer compiled any of the files")
	}
	ratio := func(m int) float64 { return math.Exp(logRatios[m] / compared) }
	fmt.Printf("oclcc is %.1f times faster, with %.2f of the memory and %.2f of the module size\n", 1/ratio(seconds), ratio(memory), ratio(size))
	return nil
}
