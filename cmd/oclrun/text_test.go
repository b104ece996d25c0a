package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/oclcc/oclcc/cl/cltest"
)

func readTable(t *testing.T, typeName, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "table.csv")
	cltest.Check(t, os.WriteFile(file, []byte(text), 0o600))
	return evaluate(typeName, `text(@"`+filepath.ToSlash(file)+`")`)
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		"1.5,-2,1200\n0.125,4,7\n",
		"1.5 -2 1200\n\n 0.125  4\t7",
		"1.5 -2 1200 0.125 4 7",
		"1.5, -2,\n1200, 0.125,\n4, 7\n",
		"{1.5, -2, 1200}\n{0.125,4,7}\n",
		"\ufeff1.5,-2,1200\r\n0.125,4,7\r\n",
		"1.5,-2,1200\r0.125,4,7\r",
		"Run 12, revised\n\nx,y,z\nm,m,m\n1.5,-2,1200,\n# a remark\n  \n0.125,4,7,\n,,,\n",
		"Exported: 2024-03-01 12:00\n1.5;-2;1200\n0.125;4;7\n",
		",x,y,z\n0,1.5,-2,1200\n1,0.125,4,7\n",
		"sep=;\nx;y;z\n1,5;\u22122;1.200\n0,125;4;7\n",
		"1,5\t-2\t1\u00a0200\n0,125\t4\t7\n",
		`"1.5","-2","1,200"` + "\n" + `"0.125","4","7"`,
		`"1,5",-2,1200` + "\n" + `"0,125",4,7`,
		"Z (m),name,y,X,note\n1200,\"a, b\",-2,1.5,\n7,c,4,0.125,late\n",
		"name z y x\na 1200 -2 1.5\nb 7 4 0.125\n",
		"\xff\xfe" + strings.Join(strings.Split("1.5,-2,1200\n0.125,4,7\n", ""), "\x00") + "\x00",
	} {
		if got, want := readTable(t, "float3", text), "{1.5, -2, 1200} {0.125, 4, 7}"; got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	for _, test := range [][3]string{
		{"int", "a,b\n12.0,1e3\n+4,0x10\n", "12 1000 4 16"},
		{"int", "1,2\n3,4\n", "1 2 3 4"},
		{"float", "100,200,300", "100 200 300"},
		{"float", "Title\n\"\"\nx\n1\n", "1"},
		{"float", "1, 5\n2, 5\n", "1 5 2 5"},
		{"float2", "1,5\n2,5\n", "{1, 5} {2, 5}"},
		{"float", "nan\n-inf\n1\n", "nan -inf 1"},
		{"S", "x,y,z,a0,a1,c\n1,2,3,4,5,6\n", "{c: 6, a: {4, 5}, v: {1, 2, 3}}"},
	} {
		if got := readTable(t, test[0], test[1]); got != test[2] {
			t.Errorf("%s %q: got %s, want %s", test[0], test[1], got, test[2])
		}
	}
}

func TestDoubtfulTables(t *testing.T) {
	for _, test := range [][3]string{
		{"int", "1,,3\n", "line 1, column 2: the cell is empty"},
		{"int", "1,2,3,\n4,5,,\n", "line 2, column 3: the cell is empty"},
		{"int", "1\t2\t3\n4\t\t6\n", "line 2, column 2: the cell is empty"},
		{"int2", "{1,,3}\n", "the cell is empty"},
		{"int", "1,2,3\n4,5\n6,7,8\n", "line 2 has 2 values, but line 1 has 3"},
		{"int", "1,2,\n4,5,6\n", "line 2 has 3 values, but line 1 has 2"},
		{"int3", "1 2 3\n4 5\n6 7 8 9\n", "line 2 has 2 values"},
		{"float", "price\n1,5\n2,25\n", `line 2: "1,5" could be one number`},
		{"int", "1,200\n13,000\n", `line 1: "1,200" could be one number`},
		{"float", "3\n1,5\n", `line 2, column 1: the comma in "1,5"`},
		{"float", "1,5 2,5\n", "a decimal comma needs semicolons"},
		{"float2", "x,y\n1,5,2,5\n", "line 2 has 4 values, but line 1 has 2; a number with a decimal comma"},
		{"float", "1,234;5\n", `the comma in "1,234" could be`},
		{"float", "1,5;2\n2.5;3\n", `line 2, column 1: "2.5" is not a number with the decimal mark ','`},
		{"float", "1.200;15.000\n", `line 1, column 1: the point in "1.200" could be`},
		{"int", "7\n15.000\n", "line 2, column 1: 15.000 is not a value"},
		{"float", "x\n1\n\"\"\n3\n", "line 3, column 1: the cell is empty"},
		{"float", "x\n\"\"\n3\n", "line 2, column 1: the cell is empty"},
		{"float", ",x\n0,1.5\n1,2.5\n", "line 1: the first column has no name"},
		{"float", "#N/A\n2\n", "line 1, column 1: #N/A is not a value"},
		{"float", "12kg\n2\n", "line 1, column 1: 12kg is not a value"},
		{"float", "Results for 2024\n1 2\n", "a title or header can hold no number"},
		{"float3", "a,b\n1,2\n", "line 1: there are 2 columns, but float3 has 3 numbers"},
		{"float3", "z,y,w\n1,2,3\n", "line 1: no column is called x"},
		{"float2", "x,y,x\n1,2,3\n", `two columns are called "x"`},
		{"float3", "1 2\n3 4\n", "line 2: the file ends after 1 of the 3 numbers"},
		{"int", "1\n2.5\n", "line 2, column 1: 2.5 is not a value of type int"},
		{"int", "1,\"2\n", "line 1"},
		{"int", "x,y\n", "no numbers"},
		{"int", "", "no numbers"},
	} {
		if got := readTable(t, test[0], test[1]); !strings.HasPrefix(got, "error") || !strings.Contains(got, test[2]) {
			t.Errorf("%s %q: got %s, want an error with %q", test[0], test[1], got, test[2])
		}
	}
}

// BenchmarkTable reports the time as a multiple of what encoding/csv and strconv take over the plainest spelling.
func BenchmarkTable(b *testing.B) {
	for _, rows := range []int{100, 1_000_000} {
		random, plain := rand.New(rand.NewPCG(1, 2)), []byte(nil)
		for range rows {
			plain = fmt.Appendf(plain, "%.4f,%.4f,%d\n", random.NormFloat64(), 1000*random.Float64(), random.IntN(500))
		}
		for name, text := range map[string]string{
			"commas":         string(plain),
			"header":         "z,x,y\r\n" + strings.ReplaceAll(string(plain), "\n", "\r\n"),
			"spaces":         strings.ReplaceAll(string(plain), ",", " "),
			"decimal-commas": strings.NewReplacer(",", ";", ".", ",").Replace(string(plain)),
		} {
			b.Run(fmt.Sprint(rows, "/", name), func(b *testing.B) {
				b.Chdir(b.TempDir())
				cltest.Check(b, os.WriteFile("plain", plain, 0o600))
				cltest.Check(b, os.WriteFile("table", []byte(text), 0o600))
				var ours, beneath time.Duration
				for b.Loop() {
					start := time.Now()
					cltest.Check(b, (&array{element: elementType("float3"), limit: math.MaxInt32, notes: io.Discard}).addText("table"))
					ours, start = ours+time.Since(start), time.Now()
					readPlainly(b, "plain")
					beneath += time.Since(start)
				}
				b.ReportMetric(float64(ours)/float64(beneath), "x-plain")
			})
		}
	}
}

func readPlainly(b *testing.B, file string) (numbers []float32) {
	r := csv.NewReader(bytes.NewReader(cltest.Must(os.ReadFile(file))(b)))
	r.ReuseRecord = true
	for row, err := r.Read(); err == nil; row, err = r.Read() {
		for _, cell := range row {
			x, _ := strconv.ParseFloat(cell, 32)
			numbers = append(numbers, float32(x))
		}
	}
	return numbers
}
