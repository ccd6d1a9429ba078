test("the table's flag is up", function()
    expect(the "banner".health).to_be(12)
end)
