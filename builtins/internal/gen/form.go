package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/types"
)

// formLiteral gives the Go expression for a declaration's form.
func formLiteral(c *context, d *declaration) (string, error) {
	result, err := shapeLiteral(c, d.Result)
	if err != nil {
		return "", err
	}
	var shapes, texts []string
	for _, p := range d.Params {
		shape, err := shapeLiteral(c, p.Type)
		if err != nil {
			return "", err
		}
		shapes, texts = append(shapes, shape), append(texts, p.Type.spell(c)+p.Name)
	}
	fields := []string{"result: shape" + result}
	if shapes != nil {
		fields = append(fields, "params: []shape{"+strings.Join(shapes, ", ")+"}")
	}
	if d.Variadic {
		fields, texts = append(fields, "variadic: true"), append(texts, "...")
	}
	text := d.Result.spell(c) + "%s(" + strings.Join(texts, ", ") + ")"
	if strings.Contains(text, "gentype") {
		lanes, widths, err := c.over.masks()
		if err != nil {
			return "", err
		}
		fields = append(fields, fmt.Sprintf("lanes: %#x, widths: %#x", lanes, widths))
		text += c.over.describe()
	}
	if c.since != "" {
		fields = append(fields, "since: target.CL"+strings.ReplaceAll(c.since, ".", ""))
	}
	if c.needs != nil {
		var needs []string
		for _, choices := range c.needs {
			needs = append(needs, "{target."+strings.Join(choices, ", target.")+"}")
		}
		fields = append(fields, "needs: [][]target.Feature{"+strings.Join(needs, ", ")+"}")
	}
	return fmt.Sprintf("{text: %q, %s}", text, strings.Join(fields, ", ")), nil
}

func (o *over) masks() (lanes, widths uint32, err error) {
	if o.Lanes == nil {
		return 0, 0, fmt.Errorf("gentype needs an 'over' clause")
	}
	for _, name := range o.Lanes {
		kind := kindNamed(name)
		if kind < types.Char || kind > types.Double {
			return 0, 0, fmt.Errorf("gentype cannot stand for %s", name)
		}
		lanes |= 1 << kind
	}
	for _, text := range o.Widths {
		width, err := strconv.Atoi(text)
		if err != nil {
			return 0, 0, err
		}
		widths |= 1 << width
	}
	return lanes, max(widths, 1<<1), nil
}

func (o *over) describe() string {
	lanes := strings.Join(o.Lanes, ", ")
	lanes = strings.Replace(lanes, "char, uchar, short, ushort, int, uint, long, ulong", "any integer type", 1)
	text := ", where gentype is " + lastOr(lanes)
	widths := lastOr(strings.Join(slices.DeleteFunc(slices.Clone(o.Widths), func(w string) bool { return w == "1" }), ", "))
	switch {
	case widths == "":
		return text
	case slices.Contains(o.Widths, "1"):
		return text + ", or a vector of " + widths
	}
	return ", where gentype is a vector of " + widths + " of " + lastOr(lanes)
}

// lastOr turns the last comma of a list into "or".
func lastOr(list string) string {
	if i := strings.LastIndex(list, ", "); i >= 0 {
		return list[:i] + " or" + list[i+1:]
	}
	return list
}

// spell gives the type as it stands before a name.
func (t typeName) spell(c *context) string {
	var text string
	if t.Const {
		text += "const "
	}
	if t.Volatile {
		text += "volatile "
	}
	if t.Choices != nil {
		text += strings.Join(t.Choices, "|") + " "
	}
	text += strings.NewReplacer("truth", "int|igentype", "cluster_size", "uint").Replace(c.substitute(t.Base)) + " "
	if t.Pointer {
		text += "*"
	}
	return text
}

var (
	// bases gives the fields of each shape that is not a plain kind. A scalar's width is added to it.
	bases = map[string]string{
		"gentype": "base: gentype", "igentype": "base: signedGentype", "ugentype": "base: unsignedGentype",
		"wgentype": "base: widerGentype", "atomic_gentype": "base: atomicGentype", "truth": "base: truth",
		"size_t": "base: sizeT", "ndrange_t": "base: ndRange", "atomic_flag": "base: atomicFlag",
		"integer": "base: anyInteger", "block": "kind: types.Block",
		"intn": "kind: types.Int", "uintn": "kind: types.UInt", "floatn": "kind: types.Float",
		"memory_order": "kind: types.Int, width: 1, role: MemoryOrder", "memory_scope": "kind: types.Int, width: 1, role: MemoryScope",
		"cluster_size": "kind: types.UInt, width: 1, role: ClusterSize",
		"sampler_t":    "kind: types.Sampler", "event_t": "kind: types.Event",
		"clk_event_t": "kind: types.ClkEvent", "queue_t": "kind: types.Queue",
	}
	unsignedPrefix = regexp.MustCompile(`^u`)
	vectorName     = regexp.MustCompile(`^([a-z]+)(2|3|4|8|16)?$`)
	imageName      = regexp.MustCompile(`^image([123])d(_buffer)?(_array)?(_msaa)?(_depth)?_t$`)
)

func kindNamed(name string) types.Kind {
	for kind := types.Void; kind <= types.Double; kind++ {
		if kind.String() == name {
			return kind
		}
	}
	return types.Invalid
}

// shapeLiteral gives the Go expression for a type, without the word shape.
func shapeLiteral(c *context, t typeName) (string, error) {
	name := c.substitute(t.Base)
	if parts := imageName.FindStringSubmatch(name); parts != nil {
		return imageLiteral(parts, t.Choices), nil
	}
	fields, known := bases[name]
	if parts := vectorName.FindStringSubmatch(name); !known && parts != nil {
		switch lane := parts[1]; {
		case lane == "sgentype":
			fields = "base: gentype"
		case kindNamed(lane) != types.Invalid:
			fields = "kind: types." + exported(unsignedPrefix.ReplaceAllString(lane, "u_"))
		}
		if known = fields != ""; parts[2] == "" {
			parts[2] = "1"
		}
		fields += ", width: " + parts[2]
	}
	if !known {
		return "", fmt.Errorf("unknown type %s", name)
	}
	if t.Pointer {
		fields += t.pointerFields()
	}
	return "{" + fields + "}", nil
}

func (t typeName) pointerFields() string {
	var spaces uint8
	for space := types.Private; space <= types.Generic; space++ {
		byDefault := space != types.Constant || t.Const && !t.Volatile
		if t.Choices == nil && byDefault || slices.Contains(t.Choices, space.String()) {
			spaces |= 1 << space
		}
	}
	var quals []string
	if t.Const {
		quals = append(quals, "types.Const")
	}
	if t.Volatile {
		quals = append(quals, "types.Volatile")
	}
	if quals == nil {
		return fmt.Sprintf(", spaces: %#x", spaces)
	}
	return fmt.Sprintf(", spaces: %#x, quals: %s", spaces, strings.Join(quals, "|"))
}

func imageLiteral(parts, choices []string) string {
	fields := []string{"Dims: " + parts[1]}
	for i, flag := range []string{"Buffer", "Arrayed", "MSAA", "Depth"} {
		if parts[i+2] != "" {
			fields = append(fields, flag+": true")
		}
	}
	var accesses uint8
	for access := types.ReadOnly; access <= types.ReadWrite; access++ {
		if choices == nil || slices.Contains(choices, access.String()) {
			accesses |= 1 << access
		}
	}
	return fmt.Sprintf("{kind: types.Image, access: %#x, image: types.Shape{%s}}", accesses, strings.Join(fields, ", "))
}

// exported turns s_abs into SAbs.
func exported(name string) string {
	parts := strings.Split(name, "_")
	for i, part := range parts {
		parts[i] = strings.ToUpper(part[:1]) + part[1:]
	}
	return strings.Join(parts, "")
}
