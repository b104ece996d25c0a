package spirv

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// The sections of a module, in the order of section 2.4 of the specification.
const (
	secCapabilities = iota
	secExtensions
	secImports
	secMemoryModel
	secEntryPoints
	secExecutionModes
	secSources
	secNames
	secAnnotations
	secGlobals
	secDeclarations
	secDefinitions
	sectionCount
)

// Builder makes one module. Instructions may be added in any order of sections.
//
// It adds the capabilities and extensions that instructions, types, decorations and execution modes need. Where the
// grammar offers a choice of capabilities, or the need follows from an operand, call [Builder.Require].
type Builder struct {
	sections   [sectionCount]Code
	filled     []Code // what precedes sections[secDefinitions]
	bound      ID
	version    Version
	needs      string // what asked for version
	stdSet     ID
	globals    int
	extensions []string
	unique     uniqueTable
	usedOps    [128]uint64
	err        error
}

// NewBuilder starts a kernel module with the given addressing model.
func NewBuilder(addressing AddressingModel) *Builder {
	b := &Builder{bound: 1, version: Version1_0}
	// One allocation holds a small module whole.
	sizes := [sectionCount]int{32, 32, 8, 4, 64, 16, 384, 96, 128, 384, 0, 900}
	words := make(Code, 2048)
	for i, n := range sizes {
		b.sections[i], words = words[:0:n], words[n:]
	}
	b.Require(CapabilityAddresses)
	b.Require(CapabilityKernel)
	b.add(secMemoryModel, OpMemoryModel, ID(addressing), ID(MemoryModelOpenCL))
	return b
}

// NewID returns an id that is not yet defined.
func (b *Builder) NewID() ID {
	b.bound++
	return b.bound - 1
}

// Bound returns the id that NewID gives next.
func (b *Builder) Bound() ID { return b.bound }

// Emit appends an instruction to code, which is bound for [Builder.Define] or [Builder.Declare].
func (b *Builder) Emit(code *Code, op Op, operands ...ID) {
	start := len(*code)
	*code = append(append(code.reserve(1+len(operands)), 0), operands...)
	b.seal(code, start, op)
}

// EmitResult is Emit for an instruction with a result type and a result id.
func (b *Builder) EmitResult(code *Code, op Op, typ, id ID, operands ...ID) {
	start := len(*code)
	*code = append(append(code.reserve(3+len(operands)), 0, typ, id), operands...)
	b.seal(code, start, op)
}

// seal fills in the first word of the instruction that runs from start to the end of code.
func (b *Builder) seal(code *Code, start int, op Op) {
	n := len(*code) - start
	if n > MaxWords {
		b.fail("an %v instruction of %d words passes SPIR-V's limit of %d", op, n, MaxWords)
		n, *code = MaxWords, (*code)[:start+MaxWords]
	}
	(*code)[start] = ID(n)<<16 | ID(op)
	if used := &b.usedOps[op>>6]; *used&(1<<(op&63)) == 0 {
		*used |= 1 << (op & 63)
		b.use(op.entry())
	}
}

func (b *Builder) add(section int, op Op, operands ...ID) {
	b.Emit(&b.sections[section], op, operands...)
}

// addText adds an instruction whose operands are before, the string text, and after.
func (b *Builder) addText(section int, op Op, before []ID, text string, after ...ID) {
	if len(text) > MaxString {
		b.fail("a name or string of %d bytes passes SPIR-V's limit of %d", len(text), MaxString)
	} else if strings.IndexByte(text, 0) >= 0 {
		b.fail("SPIR-V cannot hold the NUL byte in %q", text)
	}
	code := &b.sections[section]
	start := len(*code)
	*code = append(append(append(*code, 0), before...).appendString(text), after...)
	b.seal(code, start, op)
}

func (b *Builder) fail(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf(format, args...)
	}
}

func (b *Builder) use(e *entry) {
	if e == nil {
		return
	}
	if e.capability != 0 {
		b.Require(e.capability)
	}
	b.useVersion(e)
}

func (b *Builder) useVersion(e *entry) {
	if e.extension != "" {
		b.RequireExtension(e.extension)
	}
	b.RequireVersion(e.version, e.name)
}

// Require declares a capability, with the extension or version that it needs.
func (b *Builder) Require(c Capability) {
	declared := b.sections[secCapabilities]
	for i := 1; i < len(declared); i += 2 {
		if declared[i] == ID(c) {
			return
		}
	}
	b.add(secCapabilities, OpCapability, ID(c))
	if e := kindCapability.entry(uint32(c)); e != nil {
		b.useVersion(e)
	}
}

// RequireExtension declares an extension.
func (b *Builder) RequireExtension(name string) {
	if !slices.Contains(b.extensions, name) {
		b.extensions = append(b.extensions, name)
		b.addText(secExtensions, OpExtension, nil, name)
	}
}

// RequireVersion raises the module's version to at least v, on behalf of the named feature.
func (b *Builder) RequireVersion(v Version, feature string) {
	if v > b.version {
		b.version, b.needs = v, feature
	}
}

// Version returns the lowest version that holds the module so far and, above 1.0, the feature that needs it.
func (b *Builder) Version() (v Version, feature string) { return b.version, b.needs }

// StdSet returns the id of the OpenCL.std instruction set.
func (b *Builder) StdSet() ID {
	if b.stdSet == 0 {
		b.stdSet = b.NewID()
		b.addText(secImports, OpExtInstImport, []ID{b.stdSet}, stdSetName)
	}
	return b.stdSet
}

// EntryPoint makes a function a kernel. Its interface lists the Input variables that it can reach, and from
// version 1.4 all such variables outside functions.
func (b *Builder) EntryPoint(function ID, name string, interfaces ...ID) {
	b.addText(secEntryPoints, OpEntryPoint, []ID{ID(ExecutionModelKernel), function}, name, interfaces...)
}

// ExecutionMode gives a kernel a mode with literal operands.
func (b *Builder) ExecutionMode(function ID, mode ExecutionMode, operands ...ID) {
	b.use(kindExecutionMode.entry(uint32(mode)))
	b.EmitResult(&b.sections[secExecutionModes], OpExecutionMode, function, ID(mode), operands...)
}

// Source records the language that the module was written in.
func (b *Builder) Source(language SourceLanguage, version uint32) {
	b.add(secSources, OpSource, ID(language), ID(version))
}

// String adds an OpString.
func (b *Builder) String(text string) ID {
	id := b.NewID()
	b.addText(secSources, OpString, []ID{id}, text)
	return id
}

// Name adds an OpName.
func (b *Builder) Name(id ID, name string) { b.addText(secNames, OpName, []ID{id}, name) }

// Decorate adds a decoration with literal operands.
func (b *Builder) Decorate(id ID, d Decoration, operands ...ID) {
	e := kindDecoration.entry(uint32(d))
	b.use(e)
	if len(operands) == 1 && e.operands[0] >= firstEnumeration {
		b.use(e.operands[0].entry(uint32(operands[0])))
	}
	b.EmitResult(&b.sections[secAnnotations], OpDecorate, id, ID(d), operands...)
}

// Link imports or exports a function or variable under a name.
func (b *Builder) Link(id ID, name string, linkage LinkageType) {
	b.use(kindLinkageType.entry(uint32(linkage)))
	b.addText(secAnnotations, OpDecorate, []ID{id, ID(DecorationLinkageAttributes)}, name, ID(linkage))
}

// Variable defines id as a variable outside functions. The initialiser may be 0.
func (b *Builder) Variable(id, pointerType ID, class StorageClass, initialiser ID) {
	if b.globals++; b.globals > MaxGlobals {
		b.fail("the program passes SPIR-V's limit of %d variables outside private memory", MaxGlobals)
	}
	if initialiser == 0 {
		b.add(secGlobals, OpVariable, pointerType, id, ID(class))
	} else {
		b.add(secGlobals, OpVariable, pointerType, id, ID(class), initialiser)
	}
}

// Declare returns the section for functions without bodies, to pass to [Builder.Emit].
func (b *Builder) Declare() *Code { return &b.sections[secDeclarations] }

// Define returns the section for functions with bodies, to pass to [Builder.Emit] or to append code to.
func (b *Builder) Define() *Code { return &b.sections[secDefinitions] }

// Expect says that about so many words are on their way to [Builder.Define]. It spares a long module from being copied
// as it grows.
func (b *Builder) Expect(words int) {
	const slack, chunk = 256, 1 << 16
	if code := &b.sections[secDefinitions]; len(*code)+words+slack > cap(*code) {
		b.filled = append(b.filled, *code)
		*code = make(Code, 0, max(words+2*slack, min(2*cap(*code), chunk)))
	}
}

// Bytes returns the finished module, or the first limit of SPIR-V that it passed.
func (b *Builder) Bytes() ([]byte, error) { return b.encode(0) }

// encode is Bytes with room for so many more words.
func (b *Builder) encode(more int) ([]byte, error) {
	if b.bound > MaxBound {
		b.fail("the program has more values than SPIR-V's limit of %d", MaxBound)
	}
	if b.err != nil {
		return nil, b.err
	}
	if len(b.sections[secEntryPoints]) == 0 {
		b.Require(CapabilityLinkage) // only a library may lack an entry point
	}
	var room [2 * sectionCount]Code
	parts := append(append(append(room[:0], b.sections[:secDefinitions]...), b.filled...), b.sections[secDefinitions])
	size := headerWords + more
	for _, s := range parts {
		size += len(s)
	}
	out := appendWords(make([]byte, 0, 4*(size+sealWords)), Code{magic, ID(b.version), 0, b.bound, 0})
	for _, s := range parts {
		out = appendWords(out, s)
	}
	return out, nil
}

func appendWords(out []byte, words Code) []byte {
	start := len(out)
	out = slices.Grow(out, 4*len(words))[:start+4*len(words)]
	for i, w := range words {
		binary.LittleEndian.PutUint32(out[start+4*i:], uint32(w))
	}
	return out
}
