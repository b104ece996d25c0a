package spirv

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
)

// A seal is an OpString with the module's length, and a checksum of all its other
// bytes. Readers that do not know it ignore it. Tools may keep it while they change
// the module, so it counts only while the module still looks as it was written:
// with that length, no generator's number, and the seal's id as its last.
const sealFormat, sealWords = "oclcc.crc32:%08x:%08x", 10

// Seal returns a module, which this package has written, with a checksum for [Verify]. It may reuse the bytes.
func Seal(module []byte) []byte {
	at := 4 * headerWords
	for precedesStrings(Op(binary.LittleEndian.Uint16(module[at:]))) {
		if at += 4 * int(binary.LittleEndian.Uint16(module[at+2:])); at == len(module) {
			break
		}
	}
	const boundAt = 12
	id := binary.LittleEndian.Uint32(module[boundAt:])
	if id >= MaxBound {
		return module
	}
	sealed := slices.Insert(module, at, make([]byte, 4*sealWords)...)
	binary.LittleEndian.PutUint32(sealed[boundAt:], id+1)
	copy(sealed[at:], sealBytes(ID(id), len(sealed), checksum(sealed, at)))
	return sealed
}

func precedesStrings(op Op) bool {
	switch op {
	case OpCapability, OpExtension, OpExtInstImport, OpMemoryModel, OpEntryPoint, OpExecutionMode, OpExecutionModeId:
		return true
	}
	return false
}

func sealBytes(id ID, length int, sum uint32) []byte {
	return appendWords(nil, Code{sealWords<<16 | ID(OpString), id}.appendString(fmt.Sprintf(sealFormat, length, sum)))
}

// checksum leaves out the seal's own bytes.
func checksum(module []byte, at int) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(module[:at]), crc32.IEEETable, module[at+4*sealWords:])
}

// checkSeal reports whether a module, read from data, has a seal that counts.
func (m *Module) checkSeal(data []byte) (sealed bool, err error) {
	if m.Generator != 0 || binary.LittleEndian.Uint32(data) != magic {
		return false, nil
	}
	at := 4 * headerWords
	for in := range m.Code.Instructions() {
		if len(in) == sealWords && in[1] == m.Bound-1 {
			var length int
			var sum uint32
			text, _ := in.StringAt(2)
			if n, _ := fmt.Sscanf(text, sealFormat, &length, &sum); n != 2 || length != len(data) {
				return false, nil
			}
			if in.Op() != OpString || sum != checksum(data, at) {
				return true, truncated("it no longer matches the checksum that oclcc wrote in it")
			}
			return true, nil
		}
		at += 4 * len(in)
	}
	return false, nil
}
