// The Go half of TestRandomLayouts, which fills in the lists of records.
package main

import (
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc/cl"
	_ "github.com/oclcc/oclcc/sim"
)

var (
	//go:embed k.cl
	source string
	//go:embed plans.json
	plansJSON []byte
)

type leaf struct {
	Path     []any
	Bits     uint64
	Together bool
}

// run gathers what Go believes. The kernel XORs each fact with its own answer.
type run struct {
	ctx    *cl.Context
	plans  [][]leaf
	facts  []uint64
	labels []string
}

func main() {
	for _, way := range []string{"the bindings", "their source form", "the driver's compiler"} {
		r := new(run)
		must(0, json.Unmarshal(plansJSON, &r.plans))
		if way == "their source form" {
			r.ctx = must(cl.NewContext(nil, cl.WithForm(cl.Source)))
		} else {
			r.ctx = must(cl.NewContext(nil))
		}
		_ = cl.Args{nil /*records*/} // a dry run, for the facts
		q, facts := must(r.ctx.NewQueue()), must(cl.NewBufferFrom(r.ctx, r.facts))
		r.facts = nil
		if way == "the driver's compiler" {
			kernel := must(must(r.ctx.NewProgramFromSource(source, "-w")).Kernel("confirm"))
			must(q.Launch(kernel, cl.Global(1), cl.Args{facts /*records*/}))
		} else {
			must(must(LoadK(r.ctx)).Confirm(q, cl.Global(1), facts /*records*/))
		}
		confirmed := 0
		for i, difference := range must(facts.ReadAll(q)) {
			if difference == 0 {
				confirmed++
			} else {
				fmt.Printf("%s: %s is %#x in Go and %#x on the device\n", way, r.labels[i], r.facts[i], r.facts[i]^difference)
			}
		}
		fmt.Println(confirmed, "confirmed")
	}
}

// fill gives a record for each leaf alone, and one for those that fit together.
func fill[T any](r *run, index int) *cl.Buffer[T] {
	leaves := r.plans[index]
	records := make([]T, len(leaves)+1)
	note := func(fact uint64, what ...any) {
		r.facts, r.labels = append(r.facts, fact), append(r.labels, fmt.Sprintf("%T %v", records[0], what))
	}
	all := reflect.ValueOf(&records[len(leaves)]).Elem()
	note(uint64(unsafe.Sizeof(records[0])), "size")
	for i, l := range leaves {
		alone := reflect.ValueOf(&records[i]).Elem()
		set(alone, l.Path, l.Bits)
		note(uint64(slices.IndexFunc(cl.Bytes(records[i:i+1]), func(b byte) bool { return b != 0 })), l.Path, "offset")
		note(l.Bits, l.Path, "value")
		if l.Together {
			set(all, l.Path, l.Bits)
			note(l.Bits, l.Path, "value among the others")
		}
	}
	for _, l := range leaves {
		if l.Together && set(all, l.Path, l.Bits) != l.Bits {
			panic(fmt.Sprint(all.Type(), l.Path, " does not read back"))
		}
	}
	return must(cl.NewBufferFrom(r.ctx, records))
}

// set goes through fields and methods as a user would, and returns the old bits.
func set(v reflect.Value, path []any, bits uint64) (old uint64) {
	if len(path) == 0 {
		number, word := unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size()), make([]byte, 8)
		copy(word, number)
		copy(number, binary.LittleEndian.AppendUint64(nil, bits))
		return binary.LittleEndian.Uint64(word)
	}
	name, isName := path[0].(string)
	if !isName {
		return set(v.Index(int(path[0].(float64))), path[1:], bits)
	}
	if field := v.FieldByName(name); field.IsValid() {
		return set(field, path[1:], bits)
	}
	got := v.MethodByName(name).Call(nil)[0]
	member := reflect.New(got.Type()).Elem()
	member.Set(got)
	old = set(member, path[1:], bits)
	v.Addr().MethodByName("Set" + name).Call([]reflect.Value{member})
	return old
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
